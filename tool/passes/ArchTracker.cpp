#include "tool/passes/ArchTracker.h"

#include "checks/Pass.h"
#include "tool/passes/Condition.h"

using namespace clang;

namespace cudalint {

ArchTracker::ArchTracker(Preprocessor &PP, const TargetSpace &Space,
                         PassTarget Target, ArchLog &Log)
    : PP(PP), Space(Space), Target(Target), Log(Log) {
  PP.setTokenWatcher([this](const Token &Next) {
    if (Next.isAnnotation())
      return;
    Position.next(Next.getKind(), nullptr);
    if (InUserFile && Next.is(tok::identifier))
      this->Log.UserNames.insert(Next.getIdentifierInfo());
  });
}

TargetMask ArchTracker::enclosing() const {
  TargetMask Differs = 0;
  for (const Group &Open : Groups)
    Differs |= Open.Differs;
  return Differs;
}

TargetMask ArchTracker::differsInMacro(const Token &Name, bool ByValue) const {
  StringRef Macro = Name.getIdentifierInfo()->getName();
  if (!isArchMacro(Macro))
    return Log.Macros.lookup(Name.getIdentifierInfo());
  std::optional<int> Own = archMacroValue(Macro, Target);
  return Space.where([&](PassTarget Other) {
    std::optional<int> Theirs = archMacroValue(Macro, Other);
    return ByValue ? Theirs != Own : Theirs.has_value() != Own.has_value();
  });
}

TargetMask ArchTracker::differsInCondition(Loc Keyword) const {
  Condition Test = Condition::read(PP, Keyword);
  TargetMask Differs = 0;
  for (const IdentifierInfo *Name : Test.names())
    Differs |= Log.Macros.lookup(Name);
  if (!Test.testsArch())
    return Differs;
  for (bool Query : {false, true}) {
    std::optional<bool> Own = Test.evaluate(Target, Query);
    Differs |= Space.where([&](PassTarget Other) {
      return Other != Target && (!Own || Test.evaluate(Other, Query) != Own);
    });
  }
  return Differs;
}

void ArchTracker::open(Loc Keyword) {
  Groups.push_back({.Start = Keyword, .InBody = Position.inBody()});
}

void ArchTracker::leaveBranch(Loc Keyword) {
  Group &Current = Groups.back();
  if (Current.Taken.isValid() && Current.TakenEnd.isInvalid())
    Current.TakenEnd = Keyword;
}

void ArchTracker::enterBranch(Loc Keyword, TargetMask Differs, bool Taken) {
  Group &Current = Groups.back();
  Current.Differs |= Differs;
  Current.Tested.push_back(Keyword);
  if (Taken)
    Current.Taken = Keyword;
}

void ArchTracker::If(Loc Keyword, SourceRange, ConditionValueKind Value) {
  open(Keyword);
  enterBranch(Keyword, differsInCondition(Keyword), Value == CVK_True);
}

void ArchTracker::Elif(Loc Keyword, SourceRange, ConditionValueKind Value,
                       Loc) {
  if (Groups.empty())
    return;
  leaveBranch(Keyword);
  if (Value != CVK_NotEvaluated)
    enterBranch(Keyword, differsInCondition(Keyword), Value == CVK_True);
}

void ArchTracker::Ifdef(Loc Keyword, const Token &Name,
                        const Definition &Macro) {
  open(Keyword);
  Elifdef(Keyword, Name, Macro);
}

void ArchTracker::Ifndef(Loc Keyword, const Token &Name,
                         const Definition &Macro) {
  open(Keyword);
  Elifndef(Keyword, Name, Macro);
}

void ArchTracker::Elifdef(Loc Keyword, const Token &Name,
                          const Definition &Macro) {
  if (!Groups.empty())
    enterBranch(Keyword, differsInMacro(Name, false), bool(Macro));
}

void ArchTracker::Elifndef(Loc Keyword, const Token &Name,
                           const Definition &Macro) {
  if (!Groups.empty())
    enterBranch(Keyword, differsInMacro(Name, false), !Macro);
}

void ArchTracker::Else(Loc Keyword, Loc) {
  if (Groups.empty())
    return;
  leaveBranch(Keyword);
  if (Group &Current = Groups.back(); Current.Taken.isInvalid())
    Current.Taken = Keyword;
}

void ArchTracker::Endif(Loc Keyword, Loc) {
  if (Groups.empty())
    return;
  leaveBranch(Keyword);
  Group Closed = std::move(Groups.back());
  Groups.pop_back();
  if (!Closed.Differs)
    return;
  addText(Closed, Keyword);
  if (InUserFile && Closed.Taken.isValid()) {
    const SourceManager &Sources = PP.getSourceManager();
    Location Directive = locate(Sources, Closed.Taken);
    Directive.Column = 1;
    Log.Branches.push_back({Directive, locate(Sources, Closed.TakenEnd).Line,
                            describeTaken(Closed)});
  }
}

std::string ArchTracker::describeTaken(const Group &Closed) const {
  std::string Text;
  for (Loc Keyword : Closed.Tested) {
    SmallString<16> Buffer;
    StringRef Directive = PP.getSpelling(Keyword, Buffer);
    std::string Test = directiveText(PP, Keyword);
    bool Holds = (Keyword == Closed.Taken) != Directive.ends_with("ndef");
    if (Directive.ends_with("def"))
      Test = (Holds ? "defined(" : "!defined(") + Test + ")";
    else if (!Holds || Closed.Tested.size() > 1)
      Test = (Holds ? "(" : "!(") + Test + ")";
    Text += (Text.empty() ? "" : " && ") + Test;
  }
  return Text;
}

void ArchTracker::FileChanged(Loc Where, FileChangeReason Reason,
                              SrcMgr::CharacteristicKind Kind,
                              FileID Previous) {
  const SourceManager &Sources = PP.getSourceManager();
  // A file that only some targets include differs as a whole.
  if (TargetMask Differs = enclosing();
      Differs && Reason == ExitFile && Previous.isValid()) {
    Loc Start = Sources.getLocForStartOfFile(Previous);
    Loc End = Sources.getLocForEndOfFile(Previous);
    addText({Start, Position.inBody(), Differs, Start, End}, End);
  }
  InUserFile = !SrcMgr::isSystem(Kind) &&
               Sources.getFileEntryRefForID(Sources.getFileID(Where));
}

void ArchTracker::MacroExpands(const Token &Name, const Definition &,
                               SourceRange, const MacroArgs *) {
  TargetMask Differs = differsInMacro(Name, true);
  if (!InUserFile)
    Differs &= ~HostBit;
  if (!Differs || PP.isParsingIfOrElifDirective())
    return;
  Loc Where = PP.getSourceManager().getExpansionLoc(Name.getLocation());
  Log.Regions.push_back(region(Where, Where, Differs));
}

void ArchTracker::MacroDefined(const Token &Name, const MacroDirective *) {
  redefine(Name);
}

void ArchTracker::MacroUndefined(const Token &Name, const Definition &,
                                 const MacroDirective *) {
  redefine(Name);
}

void ArchTracker::redefine(const Token &Name) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  // Code that changes nvcc's own macros voids what Condition assumes of them.
  if (InUserFile && isArchMacro(Macro->getName()))
    Log.Regions.push_back(
        region(Name.getLocation(), Name.getLocation(), ~Space.bit(Target)));
  if (auto Known = Log.Macros.find(Macro); Known != Log.Macros.end())
    Known->second &= enclosing();
}

ArchRegion ArchTracker::region(Loc Begin, Loc End, TargetMask Differs) const {
  const SourceManager &Sources = PP.getSourceManager();
  return {pathOf(Sources, Sources.getFileID(Begin)),
          Sources.getFileOffset(Begin), Sources.getFileOffset(End), Differs,
          InUserFile};
}

/// Reads all branches of a group, taken or not, for what they declare.
void ArchTracker::addText(const Group &Text, Loc End) {
  ArchRegion Region = region(Text.Start, End, Text.Differs);
  // The host's passes are told apart by the user's code alone.
  bool Matters = InUserFile || (Text.Differs & ~HostBit);
  bool WantNames = Matters && !Text.InBody;

  const SourceManager &Sources = PP.getSourceManager();
  FileID File = Sources.getFileID(Text.Start);
  StringRef Buffer = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(),
            Buffer.begin(), Buffer.begin() + Region.Begin, Buffer.end());
  DeclarationScanner Scanner;
  // Tokens since the `#` of the current directive, or -1 outside one.
  int InDirective = Region.Begin > 0 ? 0 : -1;
  StringRef Keyword;
  Token Next;
  for (bool First = true;
       !Raw.LexFromRawLexer(Next) && Next.getLocation() < End; First = false) {
    if (Next.isAtStartOfLine() && !(First && InDirective == 0))
      InDirective = Next.is(tok::hash) ? 0 : -1;
    else if (InDirective >= 0)
      ++InDirective;
    bool IsName = Next.is(tok::raw_identifier);
    if (InDirective == 1) {
      Keyword = IsName ? Next.getRawIdentifier() : "";
      bool InTaken = Text.Taken.isValid() && Text.Taken <= Next.getLocation() &&
                     Next.getLocation() < Text.TakenEnd;
      Region.Opaque |= Keyword == "include" && !InTaken;
    } else if (InDirective == 2 && IsName &&
               (Keyword == "define" || Keyword == "undef")) {
      const IdentifierInfo *Macro = PP.LookUpIdentifierInfo(Next);
      Log.Macros[Macro] |= Text.Differs;
      if (Matters)
        Region.Names.push_back(Macro->getName().str());
    } else if (InDirective < 0 && WantNames) {
      const IdentifierInfo *Name =
          IsName ? PP.LookUpIdentifierInfo(Next) : nullptr;
      if (const IdentifierInfo *Declared = Scanner.next(Next.getKind(), Name);
          Declared && !Declared->hadMacroDefinition())
        Region.Names.push_back(Declared->getName().str());
    }
  }
  if (!Matters)
    return;
  llvm::sort(Region.Names);
  Region.Names.erase(llvm::unique(Region.Names), Region.Names.end());
  Log.Regions.push_back(std::move(Region));
}

} // namespace cudalint
