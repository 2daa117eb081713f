#include "checks/fix/Names.h"

#include "analysis/Syntax.h"

#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {
namespace {

struct NamesByFunction {
  explicit NamesByFunction(Pass &) {}
  mutable std::map<const FunctionDecl *, FunctionNames> Known;
};

/// What a class, its bases or a namespace declare under a name.
const NamedDecl *memberNamed(const DeclContext &Scope, DeclarationName Name) {
  if (auto Found = Scope.getPrimaryContext()->lookup(Name); !Found.empty())
    return Found.front()->getUnderlyingDecl();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Scope))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const CXXRecordDecl *Parent = classOf(Base.getType()))
        if (const NamedDecl *Inherited = memberNamed(*Parent, Name))
          return Inherited;
  return nullptr;
}

} // namespace

const FunctionDecl *outermost(const FunctionDecl *Function) {
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(Function->getParentFunctionOrMethod());
  return Outer && Outer->getBody() ? outermost(Outer) : Function;
}

const FunctionNames &FunctionNames::of(Pass &P, const FunctionDecl &Function) {
  const FunctionDecl &Outer = *outermost(&Function);
  return P.analysis<NamesByFunction>()
      .Known.try_emplace(&Outer, P, Outer)
      .first->second;
}

FunctionNames::FunctionNames(Pass &P, const FunctionDecl &Function)
    : P(P), Others(buildsOf(P)) {
  const FunctionDecl *Definition = &Function;
  const Stmt *Body = Function.getBody(Definition);
  Words Text = Body ? Others.wordsOf(CharSourceRange::getTokenRange(
                          P.sources().getFileLoc(Body->getBeginLoc()),
                          P.sources().getFileLoc(Body->getEndLoc())))
                    : Words();
  HasUnreadText = Text.empty();
  if (HasUnreadText)
    return;
  Start = Text[0].In;
  for (const ParmVarDecl *Parameter : Definition->parameters())
    declare(Parameter, Body);
  forEachNode(Body, [&](const Stmt *Node) { readTree(Node); });
  readText(Text);
}

unsigned FunctionNames::offsetOf(SourceLocation Loc) const {
  return P.sources().getFileOffset(P.sources().getFileLoc(Loc));
}

void FunctionNames::declare(const NamedDecl *Decl, const Stmt *Scope) {
  if (!Decl)
    return;
  unsigned Begin = offsetOf(Decl->getLocation());
  InTree.insert(Begin);
  Locals[nameOf(Decl)].push_back(
      {Decl, Begin,
       isa<LabelStmt, SwitchCase>(Scope) ? ~0U : offsetOf(Scope->getEndLoc())});
  if (const auto *Group = dyn_cast<DecompositionDecl>(Decl))
    for (const BindingDecl *Part : Group->bindings())
      declare(Part, Scope);
}

void FunctionNames::readTree(const Stmt *Node) {
  if (referencedDecl(Node))
    InTree.insert(offsetOf(cast<Expr>(Node)->getExprLoc()));
  if (const auto *Handler = dyn_cast<CXXCatchStmt>(Node))
    declare(Handler->getExceptionDecl(), Node);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Node)) {
    for (const ParmVarDecl *Parameter : Lambda->getCallOperator()->parameters())
      declare(Parameter, Node);
    for (const LambdaCapture &Capture : Lambda->captures())
      if (Lambda->isInitCapture(&Capture))
        declare(Capture.getCapturedVar(), Node);
  }
  for (const Stmt *Child : Node->children())
    if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(Child))
      for (const Decl *Each : Declaration->decls())
        declare(dyn_cast<NamedDecl>(Each), Node);
}

/// Whether a word of a pragma, or the string of a _Pragma, restricts code.
static bool restricts(const Word &Part) {
  SmallVector<StringRef> Clauses;
  llvm::SplitString(Part.Text, Clauses, "\"(), ");
  return llvm::any_of(Clauses, [](StringRef Each) {
    return isOneOf(Each, {"none", "target", "acc", "sections"});
  });
}

bool FunctionNames::beginsRestriction(Words Text) const {
  const Word &First = Text[0];
  if (First.Line)
    return First.Line->Name == "pragma" &&
           llvm::any_of(First.Line->Operands, restricts);
  auto IsPragma = [](const Word &Each) {
    return Each.isAny({"_Pragma", "__pragma"});
  };
  if (!First.isName() ||
      !(IsPragma(First) || Others.mayExpandTo(First.Text, IsPragma)))
    return false;
  int Depth = 0;
  Words Arguments = Text.drop_front().take_while(
      [&](const Word &Each) { return (Depth += Each.nesting()) > 0; });
  return llvm::any_of(Arguments, restricts) ||
         Others.mayExpandTo(First.Text, restricts);
}

void FunctionNames::readText(Words Text) {
  for (const Word &Each : Text) {
    HasUnreadText |= Each.Line && Each.Line->includes();
    RestrictsCode |= beginsRestriction({&Each, Text.end()});
    if (!Each.isName())
      continue;
    const llvm::StringSet<> &Expansion = Others.namesIn(Each.Text);
    if (Each.Text == "goto" || Expansion.contains("goto")) {
      FirstGoto = std::min(FirstGoto, Each.Offset);
      LastGoto = Each.Offset;
    }
    bool IsConditional = Each.In != Start;
    if (IsConditional || Others.varies(Each.Text))
      for (StringRef Name : Expansion.keys())
        Unseen[Name].push_back(&Each);
    if (InTree.contains(Each.Offset))
      continue;
    Unseen[Each.Text].push_back(&Each);
    // `size_t free` and `char *log` have the look of declarations.
    const Word &Before = (&Each)[-1];
    if (IsConditional &&
        (Before.isName() ? !Before.isAny({"return", "else", "do", "sizeof"})
                         : Before.isAny({"*", "&"}) && (&Each)[-2].isName()))
      Locals[Each.Text].push_back({nullptr, Each.Offset, ~0U});
  }
}

ArrayRef<const Word *> FunctionNames::unseenUses(StringRef Name) const {
  auto Found = Unseen.find(Name);
  return Found == Unseen.end() ? ArrayRef<const Word *>() : Found->second;
}

bool FunctionNames::isConditional(SourceLocation Loc) const {
  return &Others.outline(P.sources().getFileID(Loc)).branchAt(offsetOf(Loc)) !=
         Start;
}

bool FunctionNames::resolves(StringRef Name, SourceLocation Loc,
                             const FunctionDecl &In,
                             const NamedDecl *Meant) const {
  auto IsMeant = [&](const NamedDecl *Found) {
    return Meant ? declaresSameEntity(Found, Meant)
                 : Found && !P.isUserCode(Found->getLocation());
  };
  if (!Others.definitionsOf(Name).empty())
    return false;
  const Local *Innermost = nullptr;
  if (auto Same = Locals.find(Name); Same != Locals.end())
    for (unsigned At = offsetOf(Loc); const Local &Each : Same->second)
      if (Each.Begin < At && At <= Each.End &&
          (!Innermost || Innermost->Begin < Each.Begin))
        Innermost = &Each;
  if (Innermost)
    return IsMeant(Innermost->Decl);
  for (const DeclContext *Scope = In.getDeclContext();
       !Scope->isTranslationUnit(); Scope = Scope->getParent())
    if (isa<NamespaceDecl, CXXRecordDecl>(Scope))
      if (const NamedDecl *Found =
              memberNamed(*Scope, &P.ast().Idents.get(Name)))
        return IsMeant(Found);
  if (!Meant)
    return true;
  const DeclContext *Home = Meant->getDeclContext()->getRedeclContext();
  if (const auto *Space = dyn_cast<NamespaceDecl>(Home);
      Space && Space->isAnonymousNamespace())
    Home = Space->getParent();
  return Home->isFileContext() && Home->Encloses(&In) &&
         P.sources().isBeforeInTranslationUnit(
             Meant->getCanonicalDecl()->getLocation(), Loc);
}

} // namespace cudalint
