#include "analysis/Pass.h"

#include "support/Files.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Analysis/CFG.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudalint {
namespace {

struct FunctionCollector : DynamicRecursiveASTVisitor {
  explicit FunctionCollector(bool WithTemplates)
      : WithTemplates(WithTemplates) {
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody() &&
        (WithTemplates || !Function->isDependentContext()))
      Functions.insert(Function);
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    return VisitFunctionDecl(Lambda->getCallOperator());
  }
  bool TraverseDecl(Decl *Node) override {
    return (!WithTemplates &&
            isa_and_nonnull<FunctionTemplateDecl, ClassTemplateDecl>(Node)) ||
           DynamicRecursiveASTVisitor::TraverseDecl(Node);
  }

  bool WithTemplates;
  llvm::SetVector<const FunctionDecl *, std::vector<const FunctionDecl *>>
      Functions;
};

} // namespace

std::vector<const FunctionDecl *> definitionsIn(ArrayRef<Decl *> Roots,
                                                bool WithTemplates) {
  FunctionCollector Collector(WithTemplates);
  for (Decl *Root : Roots)
    Collector.TraverseDecl(Root);
  return Collector.Functions.takeVector();
}

std::vector<const FunctionDecl *> uninstantiatedFunctions(const Pass &P) {
  llvm::DenseSet<SourceLocation> Instantiated;
  for (const FunctionDecl *Function : P.userFunctions())
    Instantiated.insert(Function->getBody()->getBeginLoc());
  auto All = definitionsIn(P.file().UserDecls, /*WithTemplates=*/true);
  llvm::erase_if(All, [&](const FunctionDecl *Function) {
    return !Function->isDependentContext() ||
           Instantiated.contains(Function->getBody()->getBeginLoc());
  });
  return All;
}

Pass::Pass(ParsedFile Parsed, const CheckSettings &Settings, PassTarget Target)
    : Summary{Target}, File(std::move(Parsed)), Settings(Settings) {
  // Instantiations come from the parser, which saves a walk over each template.
  std::vector<Decl *> Roots = File.UserDecls;
  for (const FunctionDecl *Instance : File.Instantiations)
    if (isUserCode(Instance->getLocation()))
      Roots.push_back(const_cast<FunctionDecl *>(Instance));
  UserFunctions = definitionsIn(Roots, /*WithTemplates=*/false);
}

bool Pass::isUserCode(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return false;
  Loc = sources().getExpansionLoc(Loc);
  return !sources().isInSystemHeader(Loc) &&
         sources().getFileEntryRefForID(sources().getFileID(Loc));
}

bool Pass::hasErrorsIn(SourceRange Range) const {
  if (File.Errors.empty() || Range.isInvalid())
    return false;
  const SourceManager &Sources = sources();
  CharSourceRange Written = Sources.getExpansionRange(Range);
  auto [Holder, Begin] = Sources.getDecomposedLoc(Written.getBegin());
  // Whole lines count. With no line end before it, npos + 1 is the start.
  StringRef Text = Sources.getBufferData(Holder);
  size_t First = Text.find_last_of("\r\n", Begin) + 1;
  size_t Last =
      Text.find_first_of("\r\n", Sources.getFileOffset(Written.getEnd()));
  return llvm::any_of(File.Errors, [&](SourceLocation Error) {
    auto [In, Offset] = Sources.getDecomposedExpansionLoc(Error);
    return In == Holder && First <= Offset && Offset <= Last;
  });
}

/// The token that stands for \p Loc in a file, with its arguments if it names a
/// macro. It walks as SourceManager::getFileLoc does.
static SourceRange writtenAround(SourceLocation Loc,
                                 const SourceManager &Sources) {
  SourceLocation End = Loc;
  while (Loc.isMacroID()) {
    if (Sources.isMacroArgExpansion(Loc)) {
      End = Loc = Sources.getImmediateSpellingLoc(Loc);
    } else {
      CharSourceRange Use = Sources.getImmediateExpansionRange(Loc);
      Loc = Use.getBegin();
      End = Use.getEnd();
    }
  }
  return {Loc, Sources.getFileLoc(End)};
}

Site Pass::site(SourceLocation Loc, SourceRange Range) const {
  Site At = Site::at(locate(Loc));
  if (Loc.isInvalid())
    return At;
  const SourceManager &Sources = sources();
  SourceLocation Written = Sources.getFileLoc(Loc);
  // The first of these that is written in one piece around the place.
  for (SourceRange Candidate : {Range, writtenAround(Loc, Sources)}) {
    CharSourceRange Text =
        Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Candidate),
                                 Sources, ast().getLangOpts());
    if (Text.isValid() && Text.getAsRange().fullyContains(Written)) {
      At.Range = {locate(Text.getBegin()).position(),
                  locate(Text.getEnd()).position()};
      break;
    }
  }
  for (; Loc.isMacroID(); Loc = Sources.getImmediateMacroCallerLoc(Loc)) {
    Location Spelt = locate(Sources.getSpellingLoc(Loc));
    if (!Spelt.Path.empty() && Spelt != At.Where)
      At.MacroLines.push_back(Spelt);
  }
  return At;
}

StringRef Pass::macroAt(SourceLocation Loc) const {
  SourceLocation Written = sources().getFileLoc(Loc);
  if (Written == sources().getSpellingLoc(Loc))
    return "";
  return Lexer::getSourceText(CharSourceRange::getTokenRange(Written),
                              sources(), ast().getLangOpts());
}

std::optional<Note> Pass::macroNote(SourceLocation Value,
                                    SourceLocation Use) const {
  Value = sources().getSpellingLoc(Value);
  if (!isUserCode(Value))
    return std::nullopt;
  auto [File, Offset] = sources().getDecomposedLoc(Value);
  StringRef Text = sources().getBufferData(File);
  size_t Start = Text.rfind('\n', Offset) + 1;
  while (Text.take_front(Start).rtrim("\r\n").ends_with("\\"))
    Start = Text.rfind('\n', Text.rfind('\\', Start)) + 1;
  StringRef Line = Text.slice(Start, Offset).drop_until([](char Next) {
    return Next == '#';
  });
  if (Line = Line.ltrim("# \t");
      !Line.consume_front("define") ||
      SourceRange(sources().getComposedLoc(File, Start), Value)
          .fullyContains(sources().getFileLoc(Use)))
    return std::nullopt;
  return note(Value, "the value comes from the macro '" +
                         Line.ltrim().take_while([](char Next) {
                           return isAsciiIdentifierContinue(Next);
                         }) +
                         "'");
}

const CFG *Pass::cfg(const Decl *Owner, const Stmt *Code) const {
  auto [Entry, IsNew] = Graphs.try_emplace(Code);
  if (!IsNew)
    return Entry->second.get();
  CFG::BuildOptions Options;
  Options.setAllAlwaysAdd();
  Options.PruneTriviallyFalseEdges = false;
  Options.AddInitializers = true;
  Options.AddCXXDefaultInitExprInCtors = true;
  Options.AddCXXDefaultInitExprInAggregates = true;
  Entry->second =
      CFG::buildCFG(Owner, const_cast<Stmt *>(Code), &ast(), Options);
  // Lost code is named as such.
  if (!Entry->second && Code && !hasErrorsIn(Code->getSourceRange()))
    giveUp(Code->getBeginLoc(), "Clang cannot follow the flow of this code");
  return Entry->second.get();
}

std::string pathOf(const SourceManager &Sources, FileID File) {
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  return Entry ? Sources.getFileManager().getCanonicalName(*Entry).str() : "";
}

Location Pass::locate(SourceLocation Loc) const {
  return cudalint::locate(sources(), Loc);
}

Location locate(const SourceManager &Sources, SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  Location Where{pathOf(Sources, File), Sources.getLineNumber(File, Offset),
                 Sources.getColumnNumber(File, Offset)};
  if (Where.Line == 1 && Where.Column > ByteOrderMark.size() &&
      Sources.getBufferData(File).starts_with(ByteOrderMark))
    Where.Column -= ByteOrderMark.size();
  return Where;
}

} // namespace cudalint
