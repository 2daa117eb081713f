#include "runtime-check/compile/Flags.h"

#include "support/Refusal.h"
#include "support/Text.h"

#include <algorithm>
#include <map>

namespace fs = std::filesystem;

namespace cudalint::runtime {
namespace {

constexpr const char *Target = "target", *Dropped = "";

/// The options whose value may be the next word, and what each becomes.
const std::map<std::string, std::string> ValueOptions{
    {"-arch", Target},
    {"--gpu-architecture", Target},
    {"-gencode", Target},
    {"--generate-code", Target},
    {"-code", Dropped},
    {"--gpu-code", Dropped},
    {"-o", Dropped},
    {"--output-file", Dropped},
    {"-x", Dropped},
    {"--x", Dropped},
    {"-MF", Dropped},
    {"-MT", Dropped},
    {"--dependency-output", Dropped},
    {"-I", "-I"},
    {"--include-path", "-I"},
    {"-isystem", "-isystem="},
    {"--system-include", "-isystem="},
    {"-include", "--pre-include="},
    {"--pre-include", "--pre-include="},
    {"-D", "-D"},
    {"-U", "-U"},
    {"-std", "-std="},
    {"-Xcompiler", "-Xcompiler="},
    {"--compiler-options", "-Xcompiler="},
    {"-Xptxas", "-Xptxas="},
    {"--ptxas-options", "-Xptxas="},
    {"-Xlinker", "-Xlinker="},
    {"--linker-options", "-Xlinker="},
};

const std::set<std::string> OutputSwitches{
    "-c",     "--compile", "-ptx",    "--ptx",
    "-cubin", "--cubin",   "-fatbin", "--fatbin",
    "-MD",    "-MMD",      "-dlto",   "--generate-dependencies-with-compile"};

/// "native" and "all" name no architecture.
void addTarget(std::string_view Value, ArchSet &Targets) {
  size_t At = Value.find("arch=");
  Value.remove_prefix(At == Value.npos ? 0 : At + 5);
  if (auto Named = Arch::parse(Value.substr(0, Value.find(','))))
    Targets.insert(*Named);
  else if (Value != "native" && !Value.starts_with("all"))
    throw Refusal("unknown architecture '" + std::string(Value) + "'");
}

/// The "-I", "-isystem=" or "--pre-include=" that starts \p Word, or "".
std::string pathOptionOf(const std::string &Word) {
  for (const char *Prefix : {"-I", "-isystem=", "--pre-include="})
    if (Word.starts_with(Prefix))
      return Prefix;
  return "";
}

/// nvcc reads a list of paths, split at the commas outside quotes.
void addWord(const std::string &Word, std::vector<std::string> &Words) {
  std::string Prefix = pathOptionOf(Word);
  if (Prefix.empty())
    return Words.push_back(Word);
  Words.push_back(Prefix);
  bool Quoted = false;
  for (char C : Word.substr(Prefix.size())) {
    if (C == '"')
      Quoted = !Quoted;
    else if (C == ',' && !Quoted)
      Words.push_back(Prefix);
    else
      Words.back() += C;
  }
}

} // namespace

Flags Flags::parse(const std::vector<std::string> &Given) {
  Flags Parsed;
  for (size_t I = 0; I < Given.size(); ++I) {
    const std::string &Word = Given[I];
    size_t Equals = Word.find('=');
    auto Option = ValueOptions.find(Word.substr(0, Equals));
    if (Option == ValueOptions.end()) {
      if (Word == "-dc" || Word == "--device-c")
        Parsed.Words.emplace_back("-rdc=true");
      else if (!OutputSwitches.contains(Word))
        addWord(Word, Parsed.Words);
      continue;
    }
    if (Equals == Word.npos && ++I == Given.size())
      throw Refusal("'" + Word + "' needs a value");
    std::string Value =
        Equals == Word.npos ? Given[I] : Word.substr(Equals + 1);
    if (Option->second == Target)
      addTarget(Value, Parsed.Targets);
    else if (!Option->second.empty())
      addWord(Option->second + Value, Parsed.Words);
  }
  return Parsed;
}

std::vector<std::string> Flags::forNvcc() const {
  std::vector<std::string> Options = Words;
  for (std::string &Word : Options)
    if (std::string Prefix = pathOptionOf(Word);
        !Prefix.empty() && Word.find(',') != Word.npos)
      Word.insert(Prefix.size(), 1, '"') += '"';
  return Options;
}

std::vector<std::string> Flags::forNvrtc() const {
  std::vector<std::string> Options;
  for (std::string Word : Words) {
    // Only nvcc splits values at commas.
    for (size_t At = Word.find("\\,"); At != Word.npos;
         At = Word.find("\\,", At))
      Word.erase(At, 1);
    if (Word.starts_with("-isystem="))
      Options.push_back("-I" + Word.substr(Word.find('=') + 1));
    else if (!Word.starts_with("-X") && !Word.starts_with("-O") &&
             !Word.ends_with("-relaxed-constexpr") &&
             !Word.ends_with("-extended-lambda"))
      Options.push_back(Word);
  }
  return Options;
}

Flags Flags::movedTo(const fs::path &Root, const fs::path &Copy) const {
  Flags Moved{.Targets = Targets};
  for (const std::string &Word : Words) {
    Moved.Words.push_back(Word);
    std::string Prefix = pathOptionOf(Word);
    if (Prefix.empty())
      continue;
    fs::path Below =
        fs::weakly_canonical(fs::absolute(Word.substr(Prefix.size())))
            .lexically_relative(Root);
    if (Below.empty() || *Below.begin() == ".." || !fs::exists(Copy / Below))
      continue;
    Moved.Words.back() = Prefix + (Copy / Below).string();
  }
  return Moved;
}

} // namespace cudalint::runtime
