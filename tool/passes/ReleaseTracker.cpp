#include "tool/passes/ReleaseTracker.h"

#include "analysis/NameGuesses.h"
#include "analysis/Syntax.h"
#include "analysis/toolkit/ApiTable.h"
#include "analysis/toolkit/VersionMacros.h"
#include "tool/passes/Parser.h"
#include "tool/passes/SkippedTokens.h"
#include "tool/passes/VersionConditions.h"

using namespace clang;

namespace cudalint {

/// Predefined macros are in no file.
static bool isInLibraryFile(const SourceManager &Sources, SourceLocation Loc) {
  return Loc.isValid() && Sources.isInSystemHeader(Loc) &&
         Sources.getFileEntryRefForID(Sources.getFileID(Loc));
}

bool isOwnVersionMacro(Preprocessor &PP, StringRef Name) {
  if (!isVersionMacro(Name))
    return false;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  return !Macro || Name.starts_with("__") ||
         isInLibraryFile(PP.getSourceManager(), Macro->getDefinitionLoc());
}

namespace {

using Loc = SourceLocation;
constexpr ReleaseMask Every = ~ReleaseMask();

/// What is known of the text at some place.
struct Reach {
  /// The releases that may compile it, and those that may not do as this one.
  ReleaseMask May = Every, Differs = 0;
  /// It is under a test whose outcome in other releases cannot be told.
  bool IsBlind = false;
  bool IsCompiled = true;
  /// It is under `#if 0`.
  bool IsComment = false;
};

/// An #if and its #elif and #else branches.
struct Group {
  Loc Start;
  Reach Outside;
  /// For the next branch.
  Reach Rest = Outside;
};

/// The releases in which a condition may hold, and in which it must.
struct Outcome {
  ReleaseMask Maybe = Every, Surely = Every, Differs = 0;
  bool IsBlind = false;
};

class ReleaseTracker : public PPCallbacks {
public:
  ReleaseTracker(Preprocessor &PP, const ParseRequest &Request, ReleaseLog &Log)
      : PP(PP), Supported(Request.File.Releases), Log(Log) {
    Log.Own = Table.nearest(Request.Posing ? Request.Posing->Release
                                           : Request.Run.Machine.Kit.Release);
  }

private:
  bool isUsers(Loc Where) const {
    return !Sources.isInSystemHeader(Where) &&
           Sources.getFileEntryRefForID(Sources.getFileID(Where));
  }

  bool isDefined(StringRef Name) const {
    return PP.getMacroInfo(PP.getIdentifierInfo(Name));
  }

  /// Whether another toolkit may give \p Name another meaning, in a way that
  /// the table does not tell.
  bool isUnpredictable(const IdentifierInfo &Name) const {
    StringRef Text = Name.getName();
    const MacroInfo *Macro = PP.getMacroInfo(&Name);
    if (isOwnVersionMacro(PP, Text))
      return !Table.valueOf(Text, Table.releases(Log.Own).front());
    if (Macro && isInLibraryFile(Sources, Macro->getDefinitionLoc()))
      return !guess::isIncludeGuard(Text);
    if (Macro && isUsers(Macro->getDefinitionLoc()))
      return false;
    return Text == "__has_include" || Table.find(Text) ||
           (!isArchMacro(Text) && guess::namesLibraryVersion(Text));
  }

  /// \p Taken is empty if the preprocessor did not ask.
  Outcome judge(const Condition &Test, std::optional<bool> Taken) {
    auto ValueIn = [&](Version Release) {
      return Test.evaluate(
          [&](StringRef Macro) {
            return isDefined(Macro) ? Table.valueOf(Macro, Release)
                                    : std::nullopt;
          },
          /*Query=*/false);
    };
    std::optional<int64_t> Own = ValueIn(Table.releases(Log.Own).front());
    bool Holds = Taken.value_or(Own != 0);
    Outcome Found{.Maybe = Holds ? Every : 0};
    Found.IsBlind = Test.hasOpenMacros() && (!Own || Holds != (*Own != 0));
    for (const IdentifierInfo *Name : Test.names()) {
      Found.Differs |= Set.lookup(Name).Differs;
      Found.IsBlind |= Set.lookup(Name).IsBlind || isUnpredictable(*Name);
    }
    ReleaseMask Unsure = Found.Differs;
    if (Test.hasOpenMacros() && !Found.IsBlind) {
      Found.Maybe = Table.where([&](Version In) { return ValueIn(In) != 0; });
      Found.Differs |= Holds ? ~Found.Maybe : Found.Maybe;
    }
    Found.Surely = Found.Maybe & ~Unsure;
    Found.Maybe |= Unsure;
    return Found;
  }

  /// Passes a directive of a conditional.
  void step(Loc Keyword, std::optional<bool> Taken) {
    SmallString<16> Buffer;
    StringRef Directive = PP.getSpelling(Keyword, Buffer);
    if (Directive.starts_with("if")) {
      Groups.push_back({Keyword, Now});
      Conditions.open();
    }
    if (Directive == "endif") {
      Now = Groups.pop_back_val().Outside;
      Conditions.close();
    } else {
      enterBranch(Keyword, Directive == "else", Taken);
    }
    ReleaseMask May = Now.IsBlind ? 0 : Now.May;
    if (Now.IsCompiled &&
        May != (Log.Compiling.empty() ? Every : Log.Compiling.back().second))
      Log.Compiling.emplace_back(Keyword, May);
    SkippedFrom = Now.IsCompiled ? Loc() : Keyword;
  }

  void enterBranch(Loc Keyword, bool IsElse, std::optional<bool> Taken) {
    Reach &Rest = Groups.back().Rest;
    Outcome Found;
    bool IsComment = false;
    if (IsElse) {
      Conditions.enterElse();
    } else {
      Condition Test = Condition::read(PP, Keyword, [&](StringRef Name) {
        return isOwnVersionMacro(PP, Name);
      });
      Found = judge(Test, Taken);
      IsComment = Test.names().empty() && !Found.Maybe;
      if (std::optional<VersionTest> Described =
              Conditions.enter(std::move(Test), Keyword, Taken.has_value());
          Described && !Rest.IsComment)
        Log.Tests.push_back(std::move(*Described));
    }
    if (Rest.IsCompiled)
      Log.Alike &= ~Found.Differs;
    Rest.Differs |= Found.Differs;
    Rest.IsBlind |= Found.IsBlind;
    Now = Rest;
    Now.May &= Found.Maybe;
    Now.IsCompiled &= IsElse || Taken == true;
    Now.IsComment |= IsComment;
    Rest.May &= ~Found.Surely;
    Rest.IsCompiled &= !Now.IsCompiled;
  }

  /// The preprocessor tells of none of the directives in text that it skips.
  void readSkipped(Loc End) {
    if (SkippedFrom.isInvalid() ||
        !Sources.isWrittenInSameFile(SkippedFrom, End))
      return;
    size_t Depth = Groups.size();
    StringRef Keyword;
    for (SkippedTokens Skipped(PP, SkippedFrom, End); Skipped.next();) {
      const Token &Next = Skipped.Current;
      const int InDirective = Skipped.InDirective;
      StringRef Word =
          Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
      if (InDirective == 1) {
        Keyword = Word;
        if (isOneOf(Word, {"if", "ifdef", "ifndef", "elif", "elifdef",
                           "elifndef", "else"}) ||
            (Word == "endif" && Groups.size() > Depth))
          step(Next.getLocation(), std::nullopt);
      } else if (InDirective == 2 && Keyword == "include") {
        readSkippedInclude(Next.getLocation());
      } else if (InDirective == 2 && isOneOf(Keyword, {"define", "undef"})) {
        noteSet(PP.getIdentifierInfo(Word));
        readSkippedWord(Word, {});
      } else if (InDirective < 0 || Keyword == "define") {
        readSkippedWord(Word, InDirective < 0 ? Next.getLocation() : Loc());
      }
    }
  }

  void readSkippedWord(StringRef Word, Loc Where) {
    if (Word.empty() || !(Now.IsBlind || (Now.May & Supported)))
      return;
    for (const ApiEntry *Entry : Table.named(Word))
      if (Now.IsBlind)
        Log.StoodInFor.insert(Word);
      else
        noteUnread(Where, Entry->mayFailIn());
  }

  void readSkippedInclude(Loc Name) {
    auto [File, Offset] = Sources.getDecomposedLoc(Name);
    StringRef Text = Sources.getBufferData(File).substr(Offset);
    if (!Text.starts_with("<"))
      noteUnread(Name, Every);
    else if (const ApiEntry *Entry =
                 Table.find(Text.take_front(Text.find('>') + 1)))
      noteUnread(Name, Entry->mayFailIn());
  }

  void noteUnread(Loc Where, ReleaseMask MayFail) {
    if (ReleaseMask Open = Now.May & MayFail & Supported; Open && !Now.IsBlind)
      Log.Unread.emplace_back(Where, Open);
  }

  void noteSet(const IdentifierInfo *Macro) {
    if (!Now.Differs && !Now.IsBlind)
      return;
    Set[Macro].Differs |= Now.Differs;
    Set[Macro].IsBlind |= Now.IsBlind;
  }

  void open(Loc Keyword, bool Taken) {
    if (isUsers(Keyword))
      step(Keyword, Taken);
  }

  void proceed(Loc Keyword, Loc If, std::optional<bool> Taken = std::nullopt) {
    if (Groups.empty() || Groups.back().Start != If)
      return;
    readSkipped(Keyword);
    step(Keyword, Taken);
  }

  void If(Loc Keyword, SourceRange, ConditionValueKind Value) override {
    open(Keyword, Value == CVK_True);
  }
  void Ifdef(Loc Keyword, const Token &,
             const MacroDefinition &Macro) override {
    open(Keyword, bool(Macro));
  }
  void Ifndef(Loc Keyword, const Token &,
              const MacroDefinition &Macro) override {
    open(Keyword, !Macro);
  }
  void Elif(Loc Keyword, SourceRange, ConditionValueKind Value,
            Loc If) override {
    proceed(Keyword, If,
            Value == CVK_NotEvaluated ? std::nullopt
                                      : std::optional(Value == CVK_True));
  }
  void Elifdef(Loc Keyword, const Token &,
               const MacroDefinition &Macro) override {
    if (!Groups.empty() && isUsers(Keyword))
      proceed(Keyword, Groups.back().Start, bool(Macro));
  }
  void Elifndef(Loc Keyword, const Token &,
                const MacroDefinition &Macro) override {
    if (!Groups.empty() && isUsers(Keyword))
      proceed(Keyword, Groups.back().Start, !Macro);
  }
  void Elifdef(Loc Keyword, SourceRange, Loc If) override {
    proceed(Keyword, If);
  }
  void Elifndef(Loc Keyword, SourceRange, Loc If) override {
    proceed(Keyword, If);
  }
  void Else(Loc Keyword, Loc If) override { proceed(Keyword, If); }
  void Endif(Loc Keyword, Loc If) override { proceed(Keyword, If); }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (isUsers(Name.getLocation()))
      noteSet(Name.getIdentifierInfo());
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    MacroDefined(Name, nullptr);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    const ApiEntry *Entry = Table.find(Name.getIdentifierInfo()->getName());
    if (Entry && !PP.isParsingIfOrElifDirective() &&
        isUsers(Sources.getSpellingLoc(Name.getLocation())))
      Log.Mentions.push_back(
          {Entry->Key.str(), CharSourceRange::getTokenRange(Name.getLocation()),
           locate(Sources, Macro.getMacroInfo()->getDefinitionLoc()).Path});
  }

  void InclusionDirective(Loc Hash, const Token &, StringRef Name, bool,
                          CharSourceRange Range, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (std::string Key = "<" + Name.str() + ">";
        Table.find(Key) && isUsers(Hash))
      Log.Mentions.push_back(
          {Key, Range,
           File ? PP.getFileManager().getCanonicalName(*File).str() : ""});
  }

  Preprocessor &PP;
  const SourceManager &Sources = PP.getSourceManager();
  const ApiTable &Table = ApiTable::get();
  const ReleaseMask Supported;
  ReleaseLog &Log;
  SmallVector<Group> Groups;
  VersionConditions Conditions{PP};
  Reach Now;
  /// The last directive, if the text after it is skipped.
  Loc SkippedFrom;
  /// For the user's macros, the Differs and IsBlind of where they are set.
  llvm::DenseMap<const IdentifierInfo *, Reach> Set;
};

} // namespace

void installReleaseTracker(Preprocessor &PP, const ParseRequest &Request,
                           ReleaseLog &Log) {
  PP.addPPCallbacks(std::make_unique<ReleaseTracker>(PP, Request, Log));
}

} // namespace cudalint
