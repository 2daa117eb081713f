#include "tool/cli/Options.h"

#include "tool/project/Paths.h"
#include "tool/project/Selection.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

ArrayRef<OptionInfo> optionTable() {
  using O = Options;
  static const OptionInfo Table[] = {
      {"arch", 0, "LIST", &O::Archs,
       "check exactly these architectures: 75,80,90a, sm_80, 8.0, 9.0+PTX or "
       "all",
       true},
      {"checks", 0, "GLOBS", &O::Checks,
       "run these checks: 'cuda-jit-*', or '-cuda-jit-*' for all but those",
       true},
      {"compile-commands", 'p', "PATH", &O::Database,
       "read this compile_commands.json, or the one in this folder"},
      {"cuda-path", 0, "DIR", &O::CudaPath, "use this CUDA toolkit"},
      {"min-cuda", 0, "VERSION", &O::MinCuda,
       "the oldest toolkit or driver that the project supports"},
      {"jobs", 'j', "N", &O::Jobs,
       "lint N files at a time (default: one for each core, as far as the free "
       "memory allows)"},
      {"fix", 0, "", &O::Fix, "apply the safe fixes, and report what is left"},
      {"diff", 0, "", &O::Diff,
       "print the fixes as a patch, and change nothing"},
      {"unsafe-fixes", 0, "", &O::UnsafeFixes,
       "include the fixes that change what working code does"},
      {"format", 0, "text|json|sarif|github|gitlab|junit|markdown", &O::Format,
       "the report's format; markdown is for --support-matrix"},
      {"support-matrix", 0, "", &O::SupportMatrix,
       "print what each kernel does on each architecture, in place of the "
       "findings"},
      {"output", 'o', "FILE", &O::Output, "write the report to this file"},
      {"baseline", 0, "FILE", &O::Baseline,
       "leave out the findings that this baseline holds"},
      {"write-baseline", 0, "FILE", &O::WriteBaseline,
       "accept the present findings into this baseline"},
      {"changed-since", 0, "REV", &O::ChangedSince,
       "lint only what changed since this git revision, and what includes it"},
      {"with-includers", 0, "", &O::WithIncluders,
       "also lint the files that include a named header"},
      {"shard", 0, "K/N", &O::Shard, "lint the K-th of N balanced parts"},
      {"report-unused-nolint", 0, "", &O::UnusedNolint,
       "report NOLINT(cuda-...) comments that suppress nothing"},
      {"color", 0, "auto|always|never", &O::Colour, "colour the text report"},
      {"strict", 0, "", &O::Strict,
       "exit with 2 if a file is only partly checked"},
      {"exhaustive", 0, "", &O::Exhaustive,
       "take no shortcut: parse every pass in full"},
      {"no-cache", 0, "", &O::NoCache,
       "neither read nor keep anything across runs"},
      {"cache-dir", 0, "DIR", &O::CacheDir,
       "keep the cache here (default: $CUDALINT_CACHE_DIR, or "
       "~/.cache/cudalint)"},
      {"cache-size", 0, "MIB", &O::CacheSize,
       "the cache's size limit (default: 4096)"},
      {"timeout", 0, "SECONDS", &O::Timeout,
       "fail a file that takes longer (default: 900)"},
      {"max-memory", 0, "MIB", &O::MaxMemory,
       "fail a file that needs more memory (default: 8192)"},
      {"max-file-size", 0, "MIB", &O::MaxFileSize,
       "refuse larger sources and headers (default: 64)"},
      {"max-include-depth", 0, "N", &O::MaxIncludeDepth,
       "refuse deeper nests of #include (default: 150; at most 199)"},
      {"max-template-depth", 0, "N", &O::MaxTemplateDepth,
       "refuse deeper nests of templates (default: 1024)"},
      {"verbose", 'v', "", &O::Verbose,
       "say which passes each file needed, and why"},
      {"export-compile-commands", 0, "", &O::ExportCommands,
       "print a compilation database that clang-tidy and clangd accept"},
      {"print-plugin-path", 0, "", &O::PluginPath,
       "print the path of the clang-tidy plugin"},
      {"list-checks", 0, "", &O::ListChecks, "list the checks"},
      {"help", 'h', "", &O::Help, "show this help"},
      {"version", 0, "", &O::Version, "show the version"},
  };
  return Table;
}

/// Finds the option that \p Word names, and the value that is joined to it.
static const OptionInfo *findOption(StringRef Word,
                                    std::optional<StringRef> &Value) {
  bool IsLong = Word.consume_front("--");
  StringRef Name = IsLong ? Word.split('=').first : Word.substr(1, 1);
  if (StringRef Rest = Word.substr(IsLong ? Name.size() : 2); !Rest.empty())
    Value = Rest.substr(Rest.starts_with("="));
  for (const OptionInfo &Option : optionTable())
    if (IsLong ? Name == Option.Name : Name == StringRef(&Option.Letter, 1))
      return &Option;
  return nullptr;
}

static Error unknownOption(StringRef Word) {
  std::vector<std::string> Names;
  for (const OptionInfo &Option : optionTable())
    Names.push_back(std::string("--") + Option.Name);
  StringRef Name = Word.split('=').first;
  std::string Hint = suggest(Name, Names);
  return failure("unknown option '" + Name + "'" +
                 (Hint.empty() ? "; nvcc's flags go after '--'" : Hint));
}

static Error setValue(const OptionInfo &Option, StringRef Value,
                      Options &Parsed) {
  if (Value.empty())
    return failure(Twine("--") + Option.Name +
                   " needs a value: " + Option.Value);
  if (Option.Value.contains('|') &&
      !is_contained(split(Option.Value, '|'), Value))
    return failure("unknown value '" + Value + "' for --" + Option.Name +
                   "; use " + Option.Value);
  std::string &Field = Parsed.*std::get<std::string Options::*>(Option.Sets);
  Field = (Option.Repeats && !Field.empty() ? Field + "," : "") + Value.str();
  return Error::success();
}

Expected<Options> parseOptions(ArrayRef<std::string> Arguments) {
  Options Parsed;
  while (!Arguments.empty()) {
    StringRef Word = Arguments.consume_front();
    if (Word == "--") {
      Parsed.NvccFlags = Arguments.vec();
      break;
    }
    if (!Word.starts_with("-")) {
      Parsed.Paths.push_back(Word.str());
      continue;
    }
    std::optional<StringRef> Value;
    const OptionInfo *Option = findOption(Word, Value);
    if (!Option)
      return unknownOption(Word);
    if (Option->Value.empty()) {
      if (Value)
        return failure(Twine("--") + Option->Name + " takes no value");
      Parsed.*std::get<bool Options::*>(Option->Sets) = true;
      continue;
    }
    if (!Value && !Arguments.empty())
      Value = Arguments.consume_front();
    if (Error Failed = setValue(*Option, Value.value_or(""), Parsed))
      return Failed;
  }
  if (Parsed.Format == "markdown" && !Parsed.SupportMatrix)
    return failure("--format=markdown needs --support-matrix");
  return Parsed;
}

Expected<unsigned> parseCount(StringRef Option, StringRef Text,
                              unsigned Default) {
  unsigned Count = Default;
  if (!Text.empty() && (Text.getAsInteger(10, Count) || Count == 0))
    return failure(Option + " needs a positive whole number, not '" + Text +
                   "'");
  return Count;
}

} // namespace cudalint
