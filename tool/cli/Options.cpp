#include "tool/cli/Commands.h"
#include "tool/project/Selection.h"

using namespace llvm;

namespace cudalint {

const OptionTable<Options> &optionTable() {
  using O = Options;
  static const OptionTable<O> Table = {
      {"--arch", "LIST", &O::Archs,
       "check exactly these architectures: 75,80,90a, sm_80, 8.0, 9.0+PTX or "
       "all",
       "", true},
      {"--checks", "GLOBS", &O::Checks,
       "run these checks: 'cuda-jit-*', or '-cuda-jit-*' for all but those", "",
       true},
      {"--compile-commands", "PATH", &O::Database,
       "read this compile_commands.json, or the one in this folder", "-p"},
      {"--cuda-path", "DIR", &O::CudaPath, "use this CUDA toolkit"},
      {"--min-cuda", "VERSION", &O::MinCuda,
       "the oldest toolkit or driver that the project supports"},
      {"--max-cuda", "VERSION", &O::MaxCuda,
       "the newest toolkit that it supports (default: the newest known)"},
      {"--jobs", "N", &O::Jobs,
       "lint N files at a time (default: one for each core, as far as the free "
       "memory allows)",
       "-j"},
      {"--fix", "", &O::Fix, "apply the safe fixes, and report what is left"},
      {"--diff", "", &O::Diff,
       "print the fixes as a patch, and change nothing"},
      {"--unsafe-fixes", "", &O::UnsafeFixes,
       "include the fixes that change what working code does"},
      {"--format", "text|json|sarif|github|gitlab|junit|markdown", &O::Format,
       "the report's format; markdown is for --support-matrix"},
      {"--support-matrix", "", &O::SupportMatrix,
       "print what each kernel does on each architecture, in place of the "
       "findings"},
      {"--output", "FILE", &O::Output, "write the report to this file", "-o"},
      {"--baseline", "FILE", &O::Baseline,
       "leave out the findings that this baseline holds"},
      {"--write-baseline", "FILE", &O::WriteBaseline,
       "accept the present findings into this baseline"},
      {"--changed-since", "REV", &O::ChangedSince,
       "lint only what changed since this git revision, and what includes it"},
      {"--with-includers", "", &O::WithIncluders,
       "also lint the files that include a named header"},
      {"--stdin-filename", "FILE", &O::StdinName,
       "lint the standard input as this file, which need not exist"},
      {"--stdio", "", &O::Stdio,
       "ignored: editors pass it to the server, which knows no other way"},
      {"--shard", "K/N", &O::Shard, "lint the K-th of N balanced parts"},
      {"--report-unused-nolint", "", &O::UnusedNolint,
       "report NOLINT(cuda-...) comments that suppress nothing"},
      {"--color", "auto|always|never", &O::Colour, "colour the text report"},
      {"--strict", "", &O::Strict,
       "exit with 2 if a file is only partly checked"},
      {"--exhaustive", "", &O::Exhaustive,
       "take no shortcut: parse every pass in full"},
      {"--no-cache", "", &O::NoCache,
       "neither read nor keep anything across runs"},
      {"--cache-dir", "DIR", &O::CacheDir,
       "keep the cache here (default: $CUDALINT_CACHE_DIR, or "
       "~/.cache/cudalint)"},
      {"--cache-size", "MIB", &O::CacheSize,
       "the cache's size limit (default: 4096)"},
      {"--timeout", "SECONDS", &O::Timeout,
       "fail a file that takes longer (default: 900)"},
      {"--max-memory", "MIB", &O::MaxMemory,
       "fail a file that needs more memory (default: 8192)"},
      {"--max-file-size", "MIB", &O::MaxFileSize,
       "refuse larger sources and headers (default: 64)"},
      {"--max-include-depth", "N", &O::MaxIncludeDepth,
       "refuse deeper nests of #include (default: 150; at most 199)"},
      {"--max-template-depth", "N", &O::MaxTemplateDepth,
       "refuse deeper nests of templates (default: 1024)"},
      {"--verbose", "", &O::Verbose,
       "say which passes each file needed, and why", "-v"},
      {"--show-flags", "", &O::ShowFlags,
       "print the files' flags and where each came from, and lint nothing"},
      {"--export-compile-commands", "", &O::ExportCommands,
       "print a compilation database that clang-tidy and clangd accept"},
      {"--print-plugin-path", "", &O::PluginPath,
       "print the path of the clang-tidy plugin"},
      {"--list-checks", "", &O::ListChecks, "list the checks"},
      {"--help", "", &O::Help, "show this help", "-h"},
      {"--version", "", &O::Version, "show the version"},
  };
  return Table;
}

static std::string hintFor(const std::string &Unknown) {
  std::vector<std::string> Names;
  for (const auto &Option : optionTable())
    Names.push_back(Option.Name);
  std::string Hint = suggest(Unknown, Names);
  return Hint.empty() ? "; nvcc's flags go after '--'" : Hint;
}

Options parseOptions(ArrayRef<std::string> Arguments) {
  Options Parsed = readOptions(optionTable(), Arguments, hintFor);
  if (Parsed.Format == "markdown" && !Parsed.SupportMatrix)
    throw Refusal("--format=markdown needs --support-matrix");
  return Parsed;
}

} // namespace cudalint
