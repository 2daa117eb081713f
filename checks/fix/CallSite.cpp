#include "checks/fix/CallSite.h"

#include "analysis/Syntax.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// The messages that check macros build change nothing, and neither does the
/// name of a function that the parser could not choose.
static bool mayHaveEffect(const Stmt *Node, const ASTContext &AST) {
  const auto *E = dyn_cast_or_null<Expr>(Node);
  if (!E)
    return Node != nullptr;
  E = E->IgnoreParenCasts();
  if (isa<OverloadExpr>(E) ||
      (isa<CXXDefaultArgExpr>(E) && isOneOf(standardClassName(E->getType()),
                                            {"allocator", "source_location"})))
    return false;
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
  bool BuildsText =
      standardClassName(E->getType()).starts_with("basic_string") &&
      (isa<CXXBindTemporaryExpr, CXXConstructExpr>(E) ||
       (Operator && Operator->getOperator() == OO_Plus));
  if (!BuildsText)
    return E->HasSideEffects(AST);
  return llvm::any_of(E->children(), [&](const Stmt *Part) {
    return mayHaveEffect(Part, AST);
  });
}

/// Whether \p Operand reads an object of a type that \p Call writes.
static bool mayReadOutput(const Stmt *Operand, const JitCall &Call,
                          const ASTContext &AST) {
  return anyNode(Operand, [&](const Stmt *Node) {
    const auto *Load = dyn_cast<ImplicitCastExpr>(Node);
    return Load && Load->getCastKind() == CK_LValueToRValue &&
           llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
             QualType Output = Argument->getType()->getPointeeType();
             return !Output.isNull() &&
                    AST.hasSameType(Output, Load->getType());
           });
  });
}

/// Whether \p Child runs whenever \p Node does, once, and before anything else
/// in it that has an effect.
static bool runsFirst(const Stmt *Node, const Stmt *Child, const JitCall &Call,
                      const ASTContext &AST) {
  if (const auto *If = dyn_cast<IfStmt>(Node))
    return Child == *If->child_begin();
  if (const auto *Do = dyn_cast<DoStmt>(Node))
    return Child == Do->getBody() && constantOf(Do->getCond(), AST) == 0;
  if (const auto *Logic = dyn_cast<BinaryOperator>(Node);
      Logic && (Logic->isLogicalOp() || Logic->isCommaOp()))
    return Child == Logic->getLHS();
  if (const auto *Declaration = dyn_cast<DeclStmt>(Node))
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared);
          Variable && Variable->isStaticLocal())
        return false;
  if (isa<CompoundStmt, DeclStmt, ReturnStmt, SwitchStmt,
          AbstractConditionalOperator>(Node))
    return Child == *Node->child_begin();
  return isa<Expr>(Node) && !isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(Node) &&
         llvm::none_of(Node->children(), [&](const Stmt *Sibling) {
           return Sibling != Child && (mayHaveEffect(Sibling, AST) ||
                                       mayReadOutput(Sibling, Call, AST));
         });
}

/// A jump may not cross a declaration that has an initialiser.
static bool hasJumpsInto(const Stmt *Block) {
  return llvm::any_of(Block->children(), llvm::IsaPred<LabelStmt, SwitchCase>);
}

std::optional<CallSite> CallSite::find(const Pass &P, const JitCall &Call,
                                       const JitModel &Model) {
  const FunctionDecl *Function = Call.Where->Function;
  if (!Function || !Call.Call->getType()->isIntegralOrEnumerationType() ||
      P.locate(Call.Loc).Line != P.locate(Call.Call->getExprLoc()).Line)
    return std::nullopt;
  std::optional<StatementSite> Site =
      statementAround(P, Function->getBody(), Call.Call);
  if (!Site)
    return std::nullopt;
  for (auto [Node, Child] : llvm::zip(Site->Path, llvm::drop_begin(Site->Path)))
    if (!runsFirst(Node, Child, Call, P.ast()))
      return std::nullopt;

  CallSite Found;
  Found.P = &P;
  Found.Call = &Call;
  Found.Site = *Site;
  Found.Range = writtenRange(P, Call.Call->getSourceRange());
  Found.Braced = !Site->isInBlock() || hasJumpsInto(Site->Parent);
  if (Found.Range.isInvalid() ||
      (Found.Braced && isa<DeclStmt>(Site->statement())))
    return std::nullopt;
  std::set<Location> Earlier;
  for (const JitCall &Other : Model.calls())
    if (Location Place = P.locate(Other.Call->getBeginLoc());
        Other.Where->Function == Function &&
        Other.Entry->Does != Role::Create &&
        Place < P.locate(Call.Call->getBeginLoc()))
      Earlier.insert(Place);
  Found.Ordinal = Earlier.size() + (Call.Link != nullptr);
  return Found;
}

std::string CallSite::freshName(StringRef Stem) const {
  const SourceManager &Sources = P->sources();
  StringRef Text = Sources.getBufferData(Sources.getFileID(Range.getBegin()));
  for (unsigned Number = 1, Skip = Ordinal;; ++Number) {
    std::string Name = Stem.str() + (Number > 1 ? std::to_string(Number) : "");
    if (!Text.contains(Name) && Skip-- == 0)
      return Name;
  }
}

void CallSite::replace(CharSourceRange Part, std::string Text) {
  Changes.emplace_back(Part, std::move(Text));
  llvm::sort(Changes, [](const auto &A, const auto &B) {
    return A.first.getBegin() < B.first.getBegin();
  });
}

std::string CallSite::statusVariable() const {
  const Stmt *Whole = Site.statement();
  if (const auto *Full = dyn_cast<FullExpr>(Whole))
    Whole = Full->getSubExpr();
  if (Whole->getBeginLoc().isMacroID())
    return "";
  auto IsCall = [&](const Expr *E) {
    return E && E->IgnoreImplicit() == Call->Call;
  };
  if (const auto *Assign = dyn_cast<BinaryOperator>(Whole))
    if (Assign->getOpcode() == BO_Assign && IsCall(Assign->getRHS()) &&
        isa<DeclRefExpr>(Assign->getLHS()) &&
        !Assign->getType()->isBooleanType())
      return textOf(*P, Assign->getLHS()).str();
  if (const auto *Declaration = dyn_cast<DeclStmt>(Whole);
      Declaration && Declaration->isSingleDecl())
    if (const auto *Variable = dyn_cast<VarDecl>(Declaration->getSingleDecl());
        Variable && IsCall(Variable->getInit()) &&
        !Variable->getType()->isBooleanType())
      return Variable->getName().str();
  return "";
}

std::string CallSite::statusName() const {
  std::string Own = statusVariable();
  return Own.empty() ? freshName("jitStatus") : Own;
}

std::string CallSite::failed() const {
  // Success is the first enumerator of every status type.
  const EnumDecl *Statuses = Call->Call->getType()->getAsEnumDecl();
  if (Statuses && !Statuses->isScoped() && !Statuses->enumerators().empty())
    if (const EnumConstantDecl *First = *Statuses->enumerator_begin();
        First->getInitVal() == 0 &&
        Statuses->getDeclContext()->getRedeclContext()->isTranslationUnit())
      return statusName() + " != " + First->getName().str();
  return "(int)" + statusName() + " != 0";
}

bool CallSite::rewrite(FixBuilder &Builder, std::vector<std::string> Before,
                       const std::vector<std::string> &After) const {
  std::string Text;
  SourceLocation Copied = Range.getBegin();
  for (const auto &[Part, NewText] : Changes) {
    if (Part.isInvalid() || Part.getBegin() < Copied ||
        Range.getEnd() < Part.getEnd())
      return false;
    Text += textOf(*P, CharSourceRange::getCharRange(Copied, Part.getBegin()))
                .str() +
            NewText;
    Copied = Part.getEnd();
  }
  Text += textOf(*P, CharSourceRange::getCharRange(Copied, Range.getEnd()));

  if (!statusVariable().empty()) {
    Builder.surround(Site, std::move(Before), After, Braced);
    Builder.replace(Range, Text);
    return true;
  }
  // The call moves out of its statement, and leaves its status there.
  std::string Type =
      P->ast().getLangOpts().CPlusPlus
          ? "const auto"
          : Call->Call->getType().getAsString(P->ast().getPrintingPolicy());
  Before.push_back(Type + " " + statusName() + " = " + Text + ";");
  llvm::append_range(Before, After);
  bool IsWholeStatement =
      Site.Range.getBegin() == Range.getBegin() &&
      isa<Expr>(Site.statement()) &&
      cast<Expr>(Site.statement())->IgnoreImplicit() == Call->Call;
  if (IsWholeStatement && !Braced) {
    Builder.replace(Site.Range, layOut(Before, Site.Indent, Site.Step));
    return true;
  }
  Builder.surround(Site, std::move(Before), {}, Braced);
  Builder.replace(Range, (IsWholeStatement ? "(void)" : "") + statusName());
  return true;
}

} // namespace cudalint
