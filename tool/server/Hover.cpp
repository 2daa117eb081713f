#include "tool/report/Formats.h"
#include "tool/server/Answers.h"

#include "clang/Basic/CharInfo.h"

using namespace llvm;

namespace cudalint {

/// "if", "elif", "else" or "endif" for a line with any such directive.
static StringRef directiveOn(StringRef Line) {
  if (Line = Line.ltrim(); Line.consume_front("#"))
    for (StringRef Word : {"if", "elif", "else", "endif"})
      if (Line.ltrim().starts_with(Word))
        return Word;
  return "";
}

/// The indices of the lines that open the branches of the directive on \p Own.
static std::vector<size_t> branchesOf(ArrayRef<StringRef> Lines, size_t Own) {
  std::vector<std::vector<size_t>> Open;
  for (auto [Index, Line] : enumerate(Lines)) {
    StringRef Word = directiveOn(Line);
    if (Word == "if")
      Open.emplace_back();
    if (Word.empty() || Open.empty())
      continue;
    if (Word != "endif")
      Open.back().push_back(Index);
    else if (Index == Own || is_contained(Open.back(), Own))
      return Open.back();
    else
      Open.pop_back();
  }
  return {};
}

static std::string describe(const TargetSet &Targets) {
  std::vector<std::string> Names;
  for (Arch Target : Targets.Archs)
    if (Target.isPlain() || !Targets.Archs.contains({Target.Number}))
      Names.push_back(Target.name());
  if (Targets.HasHost)
    Names.emplace_back("the host");
  return Names.empty() ? "no target that is checked" : join(Names, ", ");
}

static std::string describeGuard(const Document &File, size_t Index,
                                 bool AsMarkdown) {
  ArrayRef<StringRef> Lines = File.Text->lines();
  std::string Text;
  bool IsGuard = false;
  for (size_t Branch : branchesOf(Lines, Index)) {
    auto Taken = File.Known.Branches.find({File.Text->Path, Branch + 1});
    bool IsTaken = Taken != File.Known.Branches.end();
    IsGuard |= IsTaken;
    std::string Directive = toPrintable(Lines[Branch].trim());
    if (AsMarkdown)
      Directive = escape(Directive, "\\`*_[]<>|&~$#",
                         [](char Sign) { return std::string{'\\', Sign}; });
    Text += "- " + Directive + ": " +
            describe(IsTaken ? Taken->second : TargetSet()) + "\n";
  }
  return IsGuard ? Text : "";
}

static std::string describeKernel(const Document &File, Position Where,
                                  bool AsMarkdown) {
  StringRef Line = File.Text->lines()[Where.Line - 1];
  auto IsInName = [](char Next) {
    return clang::isAsciiIdentifierContinue(Next);
  };
  size_t Start = Where.Column - 1;
  while (Start && IsInName(Line[Start - 1]))
    --Start;
  StringRef Name = Line.substr(Start).take_while(IsInName);
  std::vector<KernelSupport> Named;
  for (const KernelSupport &Kernel : File.Known.Kernels)
    if (StringRef Whole = Kernel.Id.Name;
        Whole.substr(Whole.rfind(':') + 1) == Name)
      Named.push_back(Kernel);
  std::string Table;
  if (raw_string_ostream Out(Table); !Named.empty())
    writeMatrix(AsMarkdown ? "markdown" : "text", Named, Out);
  return Table;
}

std::string hoverText(const Document &File, Position Where, bool AsMarkdown) {
  ArrayRef<StringRef> Lines = File.Text->lines();
  if (Where.Line - 1 >= Lines.size())
    return "";
  return directiveOn(Lines[Where.Line - 1]).empty()
             ? describeKernel(File, Where, AsMarkdown)
             : describeGuard(File, Where.Line - 1, AsMarkdown);
}

} // namespace cudalint
