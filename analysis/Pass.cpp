#include "analysis/Pass.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudalint {
namespace {

class FunctionCollector : public DynamicRecursiveASTVisitor {
public:
  FunctionCollector() { ShouldWalkTypesOfTypeLocs = false; }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    add(Function);
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    add(Lambda->getCallOperator());
    return true;
  }
  // Instantiations come from the parser, which saves a walk over each template.
  bool TraverseFunctionTemplateDecl(FunctionTemplateDecl *) override {
    return true;
  }
  bool TraverseClassTemplateDecl(ClassTemplateDecl *) override { return true; }

  llvm::SetVector<const FunctionDecl *> Functions;

private:
  void add(const FunctionDecl *Function) {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody() &&
        !Function->isDependentContext())
      Functions.insert(Function);
  }
};

} // namespace

Pass::Pass(ParsedFile Parsed, const CheckSettings &Settings)
    : File(std::move(Parsed)), Settings(Settings) {
  FunctionCollector Collector;
  for (Decl *TopLevel : File.UserDecls)
    Collector.TraverseDecl(TopLevel);
  for (const FunctionDecl *Instance : File.Instantiations)
    if (isUserCode(Instance->getLocation()))
      Collector.TraverseDecl(const_cast<FunctionDecl *>(Instance));
  UserFunctions.assign(Collector.Functions.begin(), Collector.Functions.end());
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
  FileID Holder = Sources.getFileID(Written.getBegin());
  unsigned First = Sources.getExpansionLineNumber(Written.getBegin());
  unsigned Last = Sources.getExpansionLineNumber(Written.getEnd());
  return llvm::any_of(File.Errors, [&](SourceLocation Error) {
    auto [In, Offset] = Sources.getDecomposedExpansionLoc(Error);
    if (In != Holder)
      return false;
    unsigned Line = Sources.getLineNumber(In, Offset);
    return Line >= First && Line <= Last;
  });
}

Location Pass::locate(SourceLocation Loc) const {
  return cudalint::locate(sources(), Loc);
}

Finding Pass::draft(SourceLocation Loc) const {
  Finding Fault{.Where = locate(Loc)};
  for (; Loc.isMacroID(); Loc = sources().getImmediateMacroCallerLoc(Loc)) {
    Location Written = locate(sources().getSpellingLoc(Loc));
    if (!Written.Path.empty() && Written != Fault.Where)
      Fault.MacroLines.push_back(Written);
  }
  return Fault;
}

Finding &Pass::report(SourceLocation Loc, const llvm::Twine &Message) {
  Finding &Fault = Findings.emplace_back(draft(Loc));
  Fault.Message = Message.str();
  return Fault;
}

StringRef Pass::macroAt(SourceLocation Loc) const {
  SourceLocation Written = sources().getFileLoc(Loc);
  if (Written == sources().getSpellingLoc(Loc))
    return "";
  return Lexer::getSourceText(CharSourceRange::getTokenRange(Written),
                              sources(), ast().getLangOpts());
}

std::vector<Finding> Pass::takeFindings() {
  std::vector<Finding> Taken(std::move_iterator(Findings.begin()),
                             std::move_iterator(Findings.end()));
  Findings.clear();
  return Taken;
}

std::string pathOf(const SourceManager &Sources, FileID File) {
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  return Entry ? Sources.getFileManager().getCanonicalName(*Entry).str() : "";
}

Location locate(const SourceManager &Sources, SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  Location Where{pathOf(Sources, File), Sources.getLineNumber(File, Offset),
                 Sources.getColumnNumber(File, Offset)};
  constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";
  if (Where.Line == 1 && Where.Column > ByteOrderMark.size() &&
      Sources.getBufferData(File).starts_with(ByteOrderMark))
    Where.Column -= ByteOrderMark.size();
  return Where;
}

} // namespace cudalint
