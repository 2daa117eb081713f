#include "checks/fix/MacroUse.h"

#include "checks/fix/Written.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/ScopeExit.h"

using namespace clang;

namespace cudalint {

static constexpr ArgumentFate Unknown{.Fewest = 0, .Most = 2};

MacroUse::MacroUse(Pass &P, ArrayRef<SourceLocation> Tokens)
    : P(P), Others(buildsOf(P)), Use(Tokens.front()) {
  for (SourceLocation Loc : Tokens)
    addMacrosOf(Loc);
}

void MacroUse::addMacrosOf(SourceLocation Loc) {
  const SourceManager &Sources = P.sources();
  for (SourceLocation Caller; Loc.isMacroID(); Loc = Caller) {
    Caller = Sources.getImmediateExpansionRange(Loc).getBegin();
    if (Sources.isMacroArgExpansion(Loc)) {
      addMacrosOf(Sources.getImmediateSpellingLoc(Loc));
      continue;
    }
    SourceLocation Body = Sources.getSpellingLoc(Loc);
    FileID File = Sources.getFileID(Body);
    if (!Sources.getFileEntryRefForID(File))
      continue;
    Expanded.insert(textOf(
        P, CharSourceRange::getTokenRange(Sources.getSpellingLoc(Caller))));
    if (!P.isUserCode(Body) && !llvm::is_contained(Libraries, File))
      Libraries.push_back(File);
  }
}

bool endsSingleRun(Words Text) {
  return Text.size() > 3 && Text[2].isAny({"0", "false"}) &&
         Text[3].Text == ")";
}

/// Whether the word at \p At runs first and once, by the look of its macro.
static bool leads(Words Body, size_t At) {
  for (auto [Index, Each] : llvm::enumerate(Body)) {
    if (Each.isAny({"for", "goto"}) ||
        (Each.Text == "while" && !endsSingleRun(Body.drop_front(Index))))
      return false;
    if (Index < At &&
        (Each.isAny({";", "?", "&&", "||", "++", "--", "[", "static"}) ||
         (Each.Text == ")" && (Index == 0 || Body[Index - 1].Text != "void"))))
      return false;
  }
  return true;
}

ArgumentFate MacroUse::fateOf(SourceLocation Loc, SourceLocation From) const {
  Words Text = Others.wordsOf(
      CharSourceRange::getTokenRange(From, P.sources().getFileLoc(Loc)));
  return Text.empty() ? Unknown : fateIn(Text, Text.size() - 1);
}

/// Whether the words end in a name that is pasted, passed in, or chosen by a
/// macro, as in `CAT(CHECK_, LEVEL)`. Another build may get another macro.
bool MacroUse::endsInComputedName(Words Text,
                                  ArrayRef<StringRef> Parameters) const {
  if (Text.empty())
    return false;
  if (Text.back().Text != ")")
    return llvm::is_contained(Parameters, Text.back().Text) ||
           (Text.size() > 1 && Text.end()[-2].Text == "##");
  int Depth = 0;
  do
    Depth -= Text.back().nesting();
  while (!(Text = Text.drop_back()).empty() && Depth > 0);
  return !Text.empty() && !definitionsOf(Text.back().Text).empty();
}

/// Whether another build may have a statement or an operand in a macro's place.
bool MacroUse::mayAddCode(StringRef Name) const {
  return Others.varies(Name) && Others.mayExpandTo(Name, [](const Word &Each) {
    return Each.isAny({";", "{", ",", "if", "for", "while", "?", "&&", "||"});
  });
}

ArgumentFate MacroUse::fateIn(Words Text, size_t At,
                              ArrayRef<StringRef> Parameters) const {
  ArgumentFate Fate;
  unsigned Depth = 0, Argument = 0;
  for (size_t Open = 0; At-- > 0;) {
    StringRef Before = Text[At].Text;
    Fate.MayBeLate |= Depth == 0 && At + 1 != Open && mayAddCode(Before);
    Argument += Before == "," && Depth == 0;
    Depth += Before == ")";
    if (Before != "(")
      continue;
    if (Depth > 0) {
      --Depth;
      continue;
    }
    Open = At;
    if (endsInComputedName(Text.take_front(At), Parameters))
      return Unknown;
    ArgumentFate Outer = At > 0 && Text[At - 1].isName()
                             ? fateUnder(Text[At - 1].Text, Argument)
                             : ArgumentFate();
    Argument = 0;
    // Only none, one and more matter, and nested macros multiply.
    Fate.Fewest = std::min(Fate.Fewest * Outer.Fewest, 2U);
    Fate.Most = std::min(Fate.Most * Outer.Most, 2U);
    Fate.addDoubts(Outer);
  }
  return Fate;
}

ArgumentFate MacroUse::fateUnder(StringRef Name, unsigned Argument) const {
  if (llvm::is_contained({"sizeof", "decltype", "typeof", "__typeof__"}, Name))
    return {.Fewest = 0, .Most = 0};
  // The standard's, whose header a build without NDEBUG may be alone to read.
  if (Name == "assert")
    return {.Fewest = 0};
  SmallVector<MacroInFile> Defined = definitionsOf(Name);
  if (Defined.empty())
    return {.IsUnread = Others.wasMacro(Name)};
  if (!Expanding.insert(Name).second)
    return {};
  llvm::scope_exit Done([&] { Expanding.erase(Name); });

  // Where the parsed build has no such macro, it has a function.
  ArgumentFate Fate{.Fewest = Others.wasMacro(Name) ? 2U : 1U, .Most = 0};
  bool IsInTree = Defined.size() == 1 && Expanded.contains(Name);
  for (const MacroInFile &Each : Defined) {
    ArgumentFate One = Others.mayHaveRival(Each, Use)
                           ? Unknown
                           : fateUnder(*Each.Macro, Argument, IsInTree);
    Fate.Fewest = std::min(Fate.Fewest, One.Fewest);
    Fate.Most = std::max(Fate.Most, One.Most);
    Fate.addDoubts(One);
  }
  return Fate;
}

ArgumentFate MacroUse::fateUnder(const MacroDefinition &Macro,
                                 unsigned Argument, bool IsInTree) const {
  Words Body = Macro.Body;
  // Another name for a macro or a function.
  if (!Macro.TakesArguments) {
    if (endsInComputedName(Body, {}))
      return Unknown;
    ArgumentFate Fate = !Body.empty() && Body.back().isName()
                            ? fateUnder(Body.back().Text, Argument)
                            : ArgumentFate();
    Fate.MayBeLate |= !leads(Body, Body.size());
    return Fate;
  }
  if (Macro.IsVariadic)
    Argument = std::min<size_t>(Argument, Macro.Parameters.size() - 1);
  if (Argument >= Macro.Parameters.size())
    return Unknown;

  ArgumentFate Fate{.Fewest = 0, .Most = 0};
  bool IsTested = false, QuotesHere = false, RunsHere = false;
  auto EndStatement = [&] {
    Fate.IsAlwaysQuoted |= QuotesHere && !RunsHere && !IsTested;
    QuotesHere = RunsHere = false;
  };
  for (auto [At, Each] : llvm::enumerate(Body)) {
    IsTested |= Each.isAny({"if", "switch", "?"});
    if (Each.Text == ";")
      EndStatement();
    // The tree shows only this build's condition for a further run.
    Fate.MayBeLate |= Each.Text == "while" &&
                      !endsSingleRun(Body.drop_front(At)) &&
                      Others.varies(Body.drop_front(At));
    if (Each.Text != Macro.Parameters[Argument])
      continue;
    StringRef Before = At > 0 ? Body[At - 1].Text : "";
    if ((Before == "##" && !(At > 1 && Body[At - 2].Text == ",")) ||
        (At + 1 < Body.size() && Body[At + 1].Text == "##"))
      return Unknown;
    ArgumentFate One =
        Before == "#" ? ArgumentFate{.Fewest = 0, .Most = 0, .IsQuoted = true}
                      : fateIn(Body, At, Macro.Parameters);
    Fate.Fewest += One.Fewest;
    Fate.Most += One.Most;
    Fate.IsQuoted |= One.IsQuoted;
    QuotesHere |= One.IsQuoted;
    if (One.Most > 0) {
      RunsHere = true;
      Fate.MayBeLate |= !IsInTree && !leads(Body, At);
      Fate.addDoubts(One);
    }
  }
  // A macro that only quotes leaves the matter to the one that uses it.
  if (Fate.Most > 0)
    EndStatement();
  return Fate;
}

} // namespace cudalint
