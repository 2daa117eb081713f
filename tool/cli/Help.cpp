// What the command says of itself, from the tables of commands, options and
// checks: its help, its man page and the shells' completions.

#include "checks/Catalogue.h"
#include "tool/cli/Commands.h"
#include "tool/project/Selection.h"
#include "tool/report/Formats.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudalint {

void printHelp() {
  outs() << "Finds the faults in CUDA code that your own build does not "
            "show.\n\nUsage:\n";
  for (const CommandInfo &Command : commandTable())
    outs() << "  " << left_justify(Command.usage(), 48) << Command.Help << '\n';
  outs() << describeOptions(optionTable(), ExitStatusHelp);
}

void printChecks() {
  size_t Width =
      std::ranges::max(allCheckNames(), {}, &std::string::size).size();
  for (const Check &Entry : allChecks())
    outs() << left_justify(Entry.Name, Width + 2) << Entry.summary() << '\n';
}

ExitStatus explain(const Options &Given) {
  const std::vector<std::string> &Names = Given.Paths;
  if (Names.size() != 1)
    throw Refusal("explain needs the name of one check; see --list-checks");
  require(selectChecks(Names[0], allCheckNames(), {}));
  ListSeparator Between("\n");
  for (const std::string &Name : allCheckNames())
    if (matchGlobs(Names[0], Name) == true)
      outs() << Between << findCheck(Name)->Page;
  return Clean;
}

static std::string forRoff(StringRef Text) {
  return escape(Text, "-'",
                [](char Sign) { return Sign == '-' ? "\\-" : "\\(aq"; });
}

ExitStatus printManual(const Options &) {
  auto Entry = [](const Twine &Term, StringRef Meaning) {
    outs() << ".TP\n.B " << forRoff(Term.str()) << '\n'
           << forRoff(Meaning) << '\n';
  };
  outs() << ".TH CUDALINT 1 \"\" \"cudalint " CUDALINT_VERSION "\"\n"
            ".SH NAME\ncudalint \\- check CUDA code on every GPU architecture\n"
            ".SH SYNOPSIS\n";
  for (const CommandInfo &Command : commandTable())
    Entry(Command.usage(), Command.Help);
  outs() << ".SH OPTIONS\n";
  for (const auto &Option : optionTable())
    Entry(Option.usage(), Option.Help);
  outs() << ".SH CHECKS\n";
  for (const Check &Known : allChecks())
    Entry(Known.Name, Known.summary());
  outs() << ".SH EXIT STATUS\n" << ExitStatusHelp << "\n.SH FILES\n";
  Entry("\\&.cudalint.yaml",
        "the configuration; the nearest above each file applies");
  return Clean;
}

/// The words that can follow an option, or "" where a path or free text does.
static std::string valuesOf(const Option<Options> &Option) {
  return Option.Name == "--checks" ? llvm::join(allCheckNames(), " ")
                                   : llvm::join(choicesOf(Option.Value), " ");
}

static void printForBash(const std::string &Commands) {
  std::string Options;
  outs() << "_cudalint() {\n"
            "  local word=${COMP_WORDS[COMP_CWORD]} "
            "before=${COMP_WORDS[COMP_CWORD-1]} choices=\n"
            "  [[ $word == = ]] && word=\n"
            "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}\n"
            "  case $before in\n";
  for (const auto &Option : optionTable()) {
    Options += " " + Option.Name;
    if (std::string Values = valuesOf(Option); !Values.empty())
      outs() << "    " << Option.Name << ") choices='" << Values << "' ;;\n";
  }
  outs() << "    explain) choices='" << llvm::join(allCheckNames(), " ")
         << "' ;;\n"
         << "    *) [[ $word == -* ]] && choices='" << Options << "'\n"
         << "       [[ $word != -* && $COMP_CWORD == 1 ]] && choices=\""
         << Commands
         << " $(compgen -d -- \"$word\")\" ;;\n"
            "  esac\n"
            "  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
            "}\n"
            "complete -o default -F _cudalint cudalint\n";
}

static void printForZsh(const std::string &Commands) {
  outs() << "#compdef cudalint\n_arguments";
  for (const auto &Option : optionTable()) {
    std::string Values = valuesOf(Option);
    outs() << " \\\n  \"" << Option.Name << (Option.Value.empty() ? "[" : "=[")
           << StringRef(Option.Help).split(':').first << "]";
    if (!Option.Value.empty())
      outs() << ":value:" << (Values.empty() ? "_files" : "(" + Values + ")");
    outs() << '"';
  }
  outs() << " \\\n  '*:path:{_files; compadd " << Commands << "}'\n";
}

static void printForFish(const std::string &Commands) {
  outs() << "complete -c cudalint -n __fish_use_subcommand -a '" << Commands
         << "'\n";
  for (const auto &Option : optionTable()) {
    std::string Values = valuesOf(Option);
    outs() << "complete -c cudalint -l " << Option.Name.substr(2) << " -d \""
           << Option.Help << '"'
           << (Option.Value.empty() ? ""
               : Values.empty()     ? " -r"
                                    : " -x -a '" + Values + "'")
           << '\n';
  }
}

ExitStatus printCompletion(const Options &Given) {
  std::string Commands;
  for (const CommandInfo &Command : commandTable().drop_front())
    Commands += (" " + Command.Name).str();
  std::string Shell = llvm::join(Given.Paths, " ");
  if (!is_contained({"bash", "zsh", "fish"}, Shell))
    throw Refusal("completion needs the name of a shell: bash, zsh or fish");
  (Shell == "bash"  ? printForBash
   : Shell == "zsh" ? printForZsh
                    : printForFish)(Commands);
  return Clean;
}

} // namespace cudalint
