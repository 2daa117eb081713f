#include "tool/passes/ArchTracker.h"

#include "analysis/Pass.h"
#include "tool/passes/preamble/IncludeRecorder.h"

using namespace clang;

namespace cudalint {

ArchTracker::ArchTracker(Preprocessor &PP, const TargetSpace &Space,
                         PassTarget Target, PassTarget Libraries, ArchLog &Log,
                         IncludeRecorder &Recorder)
    : PP(PP), Space(Space), ForUser(Target), ForLibraries(Libraries),
      Target(Libraries), Log(Log), Recorder(Recorder) {
  PP.setTokenWatcher([this](const Token &Next) {
    if (Next.isAnnotation())
      return;
    this->Recorder.token(Next);
    const IdentifierInfo *Name =
        Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr;
    if (auto Found = Position.next(Next.getKind(), Name); Found.Name)
      declare(Found);
    if (InUserFile && Name)
      this->Log.UserNames.insert(Name);
  });
}

TargetMask ArchTracker::enclosing() const {
  TargetMask Differs = 0;
  for (const Group &Open : Groups)
    Differs |= Open.Differs;
  return Differs;
}

void ArchTracker::declare(DeclarationScanner::Declared Found) {
  // The members of a class count through its name.
  for (Group &Open : Groups)
    if ((Open.Differs & ~HostBit) && Open.TypeDepth == Found.TypeDepth)
      (Found.IsFunction ? Open.Functions : Open.Others).insert(Found.Name);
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

TargetMask ArchTracker::differsIn(const Condition &Test) const {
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
  Group &Opened = Groups.emplace_back();
  Opened.Start = Keyword;
  Opened.InBody = Position.inBody();
  Opened.TypeDepth = Position.typeDepth();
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

void ArchTracker::test(Loc Keyword, bool Taken) {
  Condition Test = Condition::read(PP, Keyword);
  for (const IdentifierInfo *Name : Test.names())
    Recorder.mention(Name);
  TargetMask Differs = differsIn(Test);
  enterBranch(Keyword, Differs, Taken);
  if (!InUserFile)
    return;
  ArchTest Described = Test.describe();
  Arch Newest = *Space.archs(~TargetMask()).rbegin();
  Described.HostAgreesWithNewest =
      Test.evaluate(std::nullopt, false) == Test.evaluate(Newest, false);
  noteTest(std::move(Described), Test.names(), Differs);
}

void ArchTracker::test(Loc Keyword, const Token &Name, bool Taken) {
  if (Groups.empty())
    return;
  Recorder.mention(Name.getIdentifierInfo());
  TargetMask Differs = differsInMacro(Name, false);
  enterBranch(Keyword, Differs, Taken);
  if (!InUserFile)
    return;
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  ArchTest Test;
  if (isArchMacro(Macro->getName()))
    Test.Compares = Macro->getName().starts_with("__CUDA_ARCH_") &&
                    !Macro->isStr("__CUDA_ARCH__");
  else if (!Macro->hadMacroDefinition())
    Test.Undefined.push_back({Macro->getName().str(), Name.getLocation()});
  noteTest(std::move(Test), Macro, Differs);
}

void ArchTracker::noteTest(ArchTest Test,
                           ArrayRef<const IdentifierInfo *> Names,
                           TargetMask Differs) {
  Group &Current = Groups.back();
  Test.Keyword = Current.Tested.back();
  for (const IdentifierInfo *Name : Names)
    if (Compared.contains(Name) && Test.Through.empty())
      Test.Through = Name->getName();
  Test.Compares = Differs && (Test.Compares || !Test.Through.empty());
  Current.Compares |= Test.Compares;
  // Another target's branch may define it.
  std::erase_if(Test.Undefined, [&](const ArchTest::Word &Name) {
    return Log.Macros.contains(PP.getIdentifierInfo(Name.Text));
  });
  if (Test.Compares || !Test.Thresholds.empty() || !Test.Undefined.empty())
    Current.Tests.push_back(std::move(Test));
}

void ArchTracker::If(Loc Keyword, SourceRange, ConditionValueKind Value) {
  open(Keyword);
  test(Keyword, Value == CVK_True);
}

void ArchTracker::Elif(Loc Keyword, SourceRange, ConditionValueKind Value,
                       Loc) {
  if (Groups.empty())
    return;
  leaveBranch(Keyword);
  if (Value != CVK_NotEvaluated)
    test(Keyword, Value == CVK_True);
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
  test(Keyword, Name, bool(Macro));
}

void ArchTracker::Elifndef(Loc Keyword, const Token &Name,
                           const Definition &Macro) {
  test(Keyword, Name, !Macro);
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
  for (ArchTest &Test : Closed.Tests) {
    Test.End = Keyword;
    Log.Tests.push_back(std::move(Test));
  }
  if (!Closed.Differs)
    return;
  markRedefined(Closed);
  addRegion(Closed, Keyword);
  if (InUserFile && Closed.Taken.isValid()) {
    const SourceManager &Sources = PP.getSourceManager();
    Location Directive = locate(Sources, Closed.Taken);
    Directive.Column = 1;
    Log.Branches.push_back({Directive, locate(Sources, Closed.TakenEnd).Line,
                            describeTaken(Closed)});
  }
}

static std::string negate(StringRef Test) {
  if (Test.find_first_of("&|?()") == StringRef::npos && Test.count(' ') == 2)
    for (auto [Written, Opposite] : {std::pair(" >= ", " < "),
                                     {" < ", " >= "},
                                     {" > ", " <= "},
                                     {" <= ", " > "},
                                     {" == ", " != "},
                                     {" != ", " == "}})
      if (auto [Left, Right] = Test.split(Written); !Right.empty())
        return (Left + Opposite + Right).str();
  return ("!(" + Test + ")").str();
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
    else if (!Holds)
      Test = negate(Test);
    else if (Closed.Tested.size() > 1 && StringRef(Test).contains("||"))
      Test = "(" + Test + ")";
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
      Differs && Reason == ExitFile && Previous.isValid())
    Log.Regions.push_back(region(Sources.getLocForStartOfFile(Previous),
                                 Sources.getLocForEndOfFile(Previous),
                                 Differs));
  InUserFile = !SrcMgr::isSystem(Kind) &&
               Sources.getFileEntryRefForID(Sources.getFileID(Where));
  Target = InUserFile ? ForUser : ForLibraries;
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
  if (InUserFile && Name.getIdentifierInfo()->isStr("__CUDA_ARCH__"))
    Log.Regions.back().Number = Name.getLocation().getRawEncoding();
}

void ArchTracker::MacroDefined(const Token &Name, const MacroDirective *Now) {
  const MacroDirective *Before = Now->getPrevious();
  redefine(Name,
           Before && Before->isDefined() ? Before->getMacroInfo() : nullptr);
}

void ArchTracker::MacroUndefined(const Token &Name, const Definition &Before,
                                 const MacroDirective *) {
  redefine(Name, Before.getMacroInfo());
}

void ArchTracker::redefine(const Token &Name, const MacroInfo *Before) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  // Code that changes nvcc's own macros voids what Condition assumes of them.
  if (InUserFile && isArchMacro(Macro->getName()))
    Log.Regions.push_back(
        region(Name.getLocation(), Name.getLocation(), ~Space.bit(Target)));
  if (!enclosing())
    Log.Macros.erase(Macro);
  for (Group &Open : Groups)
    if (Open.Differs)
      Open.Before.try_emplace(Macro, Before);
}

void ArchTracker::markRedefined(const Group &Closed) {
  const SourceManager &Sources = PP.getSourceManager();
  for (auto [Name, Before] : Closed.Before) {
    const MacroInfo *Now = PP.getMacroInfo(Name);
    if (Now == Before ||
        (Now && Before && Now->isIdenticalTo(*Before, PP, false)))
      continue;
    // The toolkit includes <stdio.h> for the device alone. Host code that uses
    // such a header's macros includes it too, and sees the same.
    bool Included =
        Now && !InUserFile &&
        !Sources.isWrittenInSameFile(Now->getDefinitionLoc(), Closed.Start);
    if (Closed.Compares)
      Compared.insert(Name);
    Log.Macros[Name] |= Closed.Differs & (Included ? ~HostBit : ~TargetMask());
  }
}

ArchRegion ArchTracker::region(Loc Begin, Loc End, TargetMask Differs) const {
  const SourceManager &Sources = PP.getSourceManager();
  return {pathOf(Sources, Sources.getFileID(Begin)),
          Sources.getFileOffset(Begin), Sources.getFileOffset(End), Differs,
          InUserFile};
}

void ArchTracker::addRegion(Group &Closed, Loc End) {
  ArchRegion Region = region(Closed.Start, End, Closed.Differs);
  if (Closed.Taken.isInvalid()) {
    readSkipped(Closed, Closed.Start, End);
  } else {
    readSkipped(Closed, Closed.Start, Closed.Taken);
    readSkipped(Closed, Closed.TakenEnd, End);
  }
  // The host's pass is told apart by the user's code alone.
  if (!InUserFile && Closed.Differs == HostBit)
    return;
  Region.Opaque = Closed.Opaque;
  for (const IdentifierInfo *Name : Closed.Functions)
    Region.Functions.push_back(Name->getName().str());
  for (const IdentifierInfo *Name : Closed.Others)
    Region.Others.push_back(Name->getName().str());
  Log.Regions.push_back(std::move(Region));
}

/// Reads the branches between two directives' keywords for what they declare.
void ArchTracker::readSkipped(Group &Closed, Loc Begin, Loc End) {
  const SourceManager &Sources = PP.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(Begin);
  StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  DeclarationScanner Scanner;
  // The tokens since the current directive's `#`, or -1 outside one.
  int InDirective = 1;
  StringRef Keyword;
  Token Next;
  Raw.LexFromRawLexer(Next);
  while (!Raw.LexFromRawLexer(Next) && Next.getLocation() < End) {
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash) ? 0 : -1;
    else if (InDirective >= 0)
      ++InDirective;
    const IdentifierInfo *Name =
        Next.is(tok::raw_identifier) ? PP.LookUpIdentifierInfo(Next) : nullptr;
    if (InDirective == 1) {
      Keyword = Name ? Name->getName() : "";
      Closed.Opaque |= Keyword == "include" || Keyword == "error";
    } else if (InDirective == 2 && Name &&
               (Keyword == "define" || Keyword == "undef")) {
      Log.Macros[Name] |= Closed.Differs;
      Closed.Others.insert(Name);
      if (Closed.Compares)
        Compared.insert(Name);
    } else if (InDirective < 0 && Closed.InBody) {
      if (const IdentifierInfo *Local =
              Scanner.nextInBody(Next.getKind(), Name);
          Local && InUserFile)
        Closed.Others.insert(Local);
    } else if (InDirective < 0) {
      auto [Declared, TypeDepth, IsFunction] =
          Scanner.next(Next.getKind(), Name);
      bool IsMethod = IsFunction && Closed.TypeDepth > 0;
      if (Declared && TypeDepth == 0 && !IsMethod &&
          !Declared->hadMacroDefinition())
        Closed.Others.insert(Declared);
    }
  }
}

} // namespace cudalint
