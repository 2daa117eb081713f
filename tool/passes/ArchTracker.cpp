#include "tool/passes/ArchTracker.h"

#include "tool/passes/AsmCommas.h"
#include "tool/passes/Condition.h"
#include "tool/passes/DeclarationScanner.h"
#include "tool/passes/Parser.h"
#include "tool/passes/SkippedTokens.h"
#include "tool/passes/preamble/IncludeRecorder.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudalint {
namespace {

using Loc = SourceLocation;

/// An #if and its #elif and #else branches.
struct Group {
  Loc Start;
  bool InBody = false;
  unsigned TypeDepth = 0;
  /// ArchLog::Enclosing before it.
  TargetMask Outside = 0;

  TargetMask Differs = 0;
  /// The keywords that open and close the branch that this pass takes.
  Loc Taken, TakenEnd;
  /// The keywords of the conditions tested so far.
  llvm::SmallVector<Loc, 2> Tested;
  llvm::SmallSetVector<const IdentifierInfo *, 4> Functions, Others, Elsewhere;
  /// The macros that the taken branch sets, as they were before it.
  llvm::SmallDenseMap<const IdentifierInfo *, const MacroInfo *> Before{0};

  bool Opaque = false;
  /// Its conditions, in the user's code.
  std::vector<ArchTest> Tests;
  bool Compares = false;
};

std::string negate(StringRef Test) {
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

/// A number, a truth value or a built-in type.
bool isValue(const MacroInfo &Macro) {
  return Macro.getNumTokens() == 1 &&
         !Macro.getReplacementToken(0).isOneOf(tok::identifier, tok::kw_inline,
                                               tok::kw_constexpr);
}

class ArchTracker : public PPCallbacks {
public:
  ArchTracker(Preprocessor &PP, const ParseRequest &Request, ArchLog &Log,
              IncludeRecorder &Recorder)
      : PP(PP), Request(Request), Log(Log), Recorder(Recorder) {
    PP.setTokenWatcher([this](const Token &Next) {
      if (Next.isAnnotation())
        return;
      Commas.mend(this->PP, Next);
      this->Recorder.token(Next);
      const IdentifierInfo *Name =
          Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr;
      if (auto Found = Position.next(Next.getKind(), Name); Found.Name)
        declare(Found);
      if (!Next.isLiteral() &&
          this->Log.Macros.contains(Next.getIdentifierInfo()))
        this->Log.Unexpanded.insert(Next.getIdentifierInfo()->getName());
      if (InUserFile && Name)
        this->Log.UserNames[Name] |= ~this->Log.Enclosing;
    });
  }

private:
  void declare(DeclarationScanner::Declared Found) {
    // The members of a class count through its name.
    for (Group &Open : Groups)
      if ((Open.Differs & ~HostBit) && Open.TypeDepth == Found.TypeDepth)
        (Found.IsFunction ? Open.Functions : Open.Others).insert(Found.Name);
  }

  TargetMask differsInMacro(const Token &Name, bool ByValue) const {
    StringRef Macro = Name.getIdentifierInfo()->getName();
    if (!isArchMacro(Macro))
      return Log.Macros.lookup(Name.getIdentifierInfo());
    std::optional<int> Own = archMacroValue(Macro, Target);
    return Space.where([&](PassTarget Other) {
      std::optional<int> Theirs = archMacroValue(Macro, Other);
      return ByValue ? Theirs != Own : Theirs.has_value() != Own.has_value();
    });
  }

  TargetMask differsIn(const Condition &Test) const {
    TargetMask Differs = 0;
    for (const IdentifierInfo *Name : Test.names())
      Differs |= Log.Macros.lookup(Name);
    if (!Test.hasOpenMacros())
      return Differs;
    for (bool Query : {false, true}) {
      std::optional<bool> Own = Test.evaluate(Target, Query);
      Differs |= Space.where([&](PassTarget Other) {
        return Other != Target && (!Own || Test.evaluate(Other, Query) != Own);
      });
    }
    return Differs;
  }

  void open(Loc Keyword) {
    Groups.push_back({Keyword, Position.inBody() || Position.inInitializers(),
                      Position.typeDepth(), Log.Enclosing});
  }

  void leaveBranch(Loc Keyword) {
    Group &Current = Groups.back();
    if (Current.Taken.isValid() && Current.TakenEnd.isInvalid())
      Current.TakenEnd = Keyword;
  }

  void enterBranch(Loc Keyword, TargetMask Differs, bool Taken) {
    Group &Current = Groups.back();
    Current.Differs |= Differs;
    Log.Enclosing |= Differs;
    Current.Tested.push_back(Keyword);
    if (Taken)
      Current.Taken = Keyword;
  }

  void test(Loc Keyword, bool Taken) {
    Condition Test = Condition::read(PP, Keyword, isArchMacro);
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

  void test(Loc Keyword, const Token &Name, bool Taken) {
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

  void noteTest(ArchTest Test, ArrayRef<const IdentifierInfo *> Names,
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

  void If(Loc Keyword, SourceRange, ConditionValueKind Value) override {
    open(Keyword);
    test(Keyword, Value == CVK_True);
  }

  void Elif(Loc Keyword, SourceRange, ConditionValueKind Value, Loc) override {
    if (Groups.empty())
      return;
    leaveBranch(Keyword);
    if (Value != CVK_NotEvaluated)
      test(Keyword, Value == CVK_True);
  }

  void Ifdef(Loc Keyword, const Token &Name,
             const MacroDefinition &Macro) override {
    open(Keyword);
    Elifdef(Keyword, Name, Macro);
  }

  void Ifndef(Loc Keyword, const Token &Name,
              const MacroDefinition &Macro) override {
    open(Keyword);
    Elifndef(Keyword, Name, Macro);
  }

  void Elifdef(Loc Keyword, const Token &Name,
               const MacroDefinition &Macro) override {
    test(Keyword, Name, bool(Macro));
  }

  void Elifndef(Loc Keyword, const Token &Name,
                const MacroDefinition &Macro) override {
    test(Keyword, Name, !Macro);
  }

  void Else(Loc Keyword, Loc) override {
    if (Groups.empty())
      return;
    leaveBranch(Keyword);
    if (Group &Current = Groups.back(); Current.Taken.isInvalid())
      Current.Taken = Keyword;
  }

  void Endif(Loc Keyword, Loc) override {
    if (Groups.empty())
      return;
    leaveBranch(Keyword);
    Group Closed = std::move(Groups.back());
    Groups.pop_back();
    Log.Enclosing = Closed.Outside;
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

  std::string describeTaken(const Group &Closed) const {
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

  void FileChanged(Loc Where, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID Previous) override {
    const SourceManager &Sources = PP.getSourceManager();
    // A file that only some targets include differs as a whole.
    if (TargetMask Differs = Log.Enclosing & ~(InUserFile ? 0 : HostBit);
        Differs && Reason == ExitFile && Previous.isValid())
      Log.Regions.push_back(region(Sources.getLocForStartOfFile(Previous),
                                   Sources.getLocForEndOfFile(Previous),
                                   Differs));
    InUserFile = !SrcMgr::isSystem(Kind) &&
                 Sources.getFileEntryRefForID(Sources.getFileID(Where));
    Target = InUserFile ? Request.Target : Request.Libraries;
  }

  void InclusionDirective(Loc, const Token &, StringRef, bool, CharSourceRange,
                          OptionalFileEntryRef, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Log.OtherIncludes |= InUserFile ? Log.Enclosing : 0;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    Recorder.mention(Name.getIdentifierInfo());
    TargetMask Differs = differsInMacro(Name, true);
    // Most that differ for the host are attributes.
    if (!InUserFile && !isValue(*Macro.getMacroInfo()))
      Differs &= ~HostBit;
    if (!Differs || PP.isParsingIfOrElifDirective())
      return;
    Loc Where = PP.getSourceManager().getExpansionLoc(Name.getLocation());
    Log.Regions.push_back(region(Where, Where, Differs));
    if (Name.getIdentifierInfo()->isStr("__CUDA_ARCH__")) {
      Log.Regions.back().IsNumber = true;
      Log.Regions.back().Start = Name.getLocation().getRawEncoding();
    }
  }

  void MacroDefined(const Token &Name, const MacroDirective *Now) override {
    const MacroDirective *Before = Now->getPrevious();
    redefine(Name,
             Before && Before->isDefined() ? Before->getMacroInfo() : nullptr,
             Now->getMacroInfo());
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &Before,
                      const MacroDirective *) override {
    redefine(Name, Before.getMacroInfo(), nullptr);
  }

  void redefine(const Token &Name, const MacroInfo *Before,
                const MacroInfo *Now) {
    const IdentifierInfo *Macro = Name.getIdentifierInfo();
    Recorder.change(Macro, Before, Now);
    // Code that changes nvcc's own macros voids what Condition assumes of them.
    if (InUserFile && isArchMacro(Macro->getName()))
      Log.Regions
          .emplace_back(region(Name.getLocation(), Name.getLocation(),
                               ~Space.bit(Target)))
          .Opaque = true;
    if (!Log.Enclosing)
      Log.Macros.erase(Macro);
    for (Group &Open : Groups)
      if (Open.Differs)
        Open.Before.try_emplace(Macro, Before);
  }

  void markRedefined(const Group &Closed) {
    const SourceManager &Sources = PP.getSourceManager();
    for (auto [Name, Before] : Closed.Before) {
      const MacroInfo *Now = PP.getMacroInfo(Name);
      if (Now == Before ||
          (Now && Before && Now->isIdenticalTo(*Before, PP, false)))
        continue;
      // The toolkit includes <stdio.h> for the device alone. Host code that
      // uses such a header's macros includes it too, and sees the same.
      bool Included =
          Now && !InUserFile &&
          !Sources.isWrittenInSameFile(Now->getDefinitionLoc(), Closed.Start);
      if (Closed.Compares)
        Compared.insert(Name);
      Log.Macros[Name] |=
          Closed.Differs & (Included ? ~HostBit : ~TargetMask());
    }
  }

  ArchRegion region(Loc Begin, Loc End, TargetMask Differs) const {
    const SourceManager &Sources = PP.getSourceManager();
    return {.File = pathOf(Sources, Sources.getFileID(Begin)),
            .Begin = Sources.getFileOffset(Begin),
            .End = Sources.getFileOffset(End),
            .Differs = Differs,
            .InUserCode = InUserFile,
            .Guarded = Log.Enclosing,
            .Start = Begin.getRawEncoding()};
  }

  void addRegion(Group &Closed, Loc End) {
    ArchRegion Region = region(Closed.Start, End, Closed.Differs);
    readSkipped(Closed, Closed.Start,
                Closed.Taken.isValid() ? Closed.Taken : End);
    if (Closed.Taken.isValid())
      readSkipped(Closed, Closed.TakenEnd, End);
    // Libraries declare much for the device alone, and host code uses none of
    // that. It can notice only what is declared in two ways.
    bool HasOneBranch = Closed.Taken == Closed.Start && Closed.TakenEnd == End;
    if (!InUserFile && HasOneBranch && !Closed.InBody && !Closed.TypeDepth)
      Region.Differs &= ~HostBit;
    if (!InUserFile && Closed.Differs == HostBit) {
      if (Region.Differs)
        Log.Regions.push_back(std::move(Region));
      return;
    }
    Region.Opaque = Closed.Opaque;
    Region.IsNested = Closed.InBody || Closed.TypeDepth;
    Log.OtherIncludes |= InUserFile && Closed.Opaque ? Closed.Differs : 0;
    for (const IdentifierInfo *Name : Closed.Functions)
      Region.Functions.push_back(Name->getName().str());
    for (const IdentifierInfo *Name : Closed.Others)
      Region.Others.push_back(Name->getName().str());
    for (const IdentifierInfo *Name : Closed.Elsewhere)
      Region.Elsewhere.push_back(Name->getName().str());
    Log.Regions.push_back(std::move(Region));
  }

  /// Reads the branches between two directives' keywords for what they declare.
  void readSkipped(Group &Closed, Loc Begin, Loc End) {
    DeclarationScanner Scanner;
    StringRef Keyword;
    for (SkippedTokens Skipped(PP, Begin, End); Skipped.next();) {
      Token &Next = Skipped.Current;
      const int InDirective = Skipped.InDirective;
      const IdentifierInfo *Name = Next.is(tok::raw_identifier)
                                       ? PP.LookUpIdentifierInfo(Next)
                                       : nullptr;
      if (InDirective == 1) {
        Keyword = Name ? Name->getName() : "";
        Closed.Opaque |= Keyword == "include" || Keyword == "error";
      } else if (InDirective == 2 && Name &&
                 (Keyword == "define" || Keyword == "undef")) {
        Log.Macros[Name] |= Closed.Differs;
        Closed.Others.insert(Name);
        if (Closed.Compares)
          Compared.insert(Name);
      } else if (InDirective == 2 && Keyword == "pragma") {
        Closed.Opaque |= Name && Name->isStr("pack");
      } else if (InDirective < 0 && Closed.InBody) {
        if (const IdentifierInfo *Local =
                Scanner.nextInBody(Next.getKind(), Name);
            Local && InUserFile)
          Closed.Others.insert(Local);
      } else if (InDirective < 0) {
        if (!Scanner.inBody() && !Scanner.typeDepth()) {
          Closed.Opaque |= Scanner.opensNamespace(Next.getKind());
          // These change the layout or the traits of the class around them.
          if (Closed.TypeDepth && Next.isOneOf(tok::kw_virtual, tok::tilde))
            Closed.Elsewhere.insert(PP.getIdentifierInfo("virtual"));
        }
        auto [Declared, TypeDepth, IsFunction] =
            Scanner.next(Next.getKind(), Name);
        bool IsMethod = IsFunction && Closed.TypeDepth > 0;
        if (Declared && TypeDepth == 0 && !IsMethod &&
            !Declared->hadMacroDefinition()) {
          Closed.Others.insert(Declared);
          Closed.Elsewhere.insert(Declared);
        }
      }
    }
  }

  Preprocessor &PP;
  const ParseRequest &Request;
  const TargetSpace &Space = Request.Space;
  /// What the current file is read for.
  PassTarget Target = Request.Libraries;
  ArchLog &Log;
  IncludeRecorder &Recorder;
  std::vector<Group> Groups;
  DeclarationScanner Position;
  /// The preprocessor has only one watcher of tokens.
  AsmCommas Commas;
  /// The user's macros that a comparison of the architecture defines.
  llvm::DenseSet<const IdentifierInfo *> Compared;
  bool InUserFile = false;
};

} // namespace

void installArchTracker(Preprocessor &PP, const ParseRequest &Request,
                        ArchLog &Log, IncludeRecorder &Recorder) {
  Log.PP = &PP;
  PP.addPPCallbacks(std::make_unique<ArchTracker>(PP, Request, Log, Recorder));
}

} // namespace cudalint
