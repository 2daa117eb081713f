#include "analysis/jit/Unreached.h"

#include "analysis/Syntax.h"

#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cudalint::jit {

const Expr *initializerOf(const ValueDecl *Decl) {
  if (const auto *Member = dyn_cast<FieldDecl>(Decl))
    return Member->getInClassInitializer();
  const auto *Variable = dyn_cast<VarDecl>(Decl);
  return Variable ? Variable->getInit() : nullptr;
}

std::vector<const ValueDecl *> initializedDecls(const Pass &P) {
  std::vector<const ValueDecl *> Found;
  std::vector<Decl *> All = P.file().UserDecls;
  for (size_t Next = 0; Next < All.size(); ++Next) {
    const auto *Named = dyn_cast<ValueDecl>(All[Next]);
    if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(All[Next]))
      llvm::append_range(All, cast<DeclContext>(All[Next])->decls());
    // An embedded image may have millions of elements.
    else if (Named && initializerOf(Named) && !Named->isTemplated() &&
             !Named->getType()->getBaseElementTypeUnsafe()->isCharType())
      Found.push_back(Named);
  }
  return Found;
}

/// Whether the way out of a block is the same in every run of the program.
static bool hasConstantCondition(const CFGBlock &Block, const ASTContext &AST) {
  const Expr *Condition = Block.getLastCondition();
  return Condition && constantOf(Condition, AST);
}

SmallVector<const CFGBlock *>
unreachedStarts(const CFG &Graph,
                const llvm::DenseSet<const CFGBlock *> &Reached,
                llvm::function_ref<bool(const CFGBlock &)> IsWanted,
                const ASTContext &AST) {
  auto IsLive = [&](const CFGBlock *From) {
    return From && Reached.contains(From) && !hasConstantCondition(*From, AST);
  };
  llvm::SetVector<const CFGBlock *> Leading;
  for (const CFGBlock *Block : Graph)
    if (IsWanted(*Block))
      Leading.insert(Block);
  SmallVector<const CFGBlock *> Starts;
  for (size_t Next = 0; Next < Leading.size(); ++Next) {
    const CFGBlock *Block = Leading[Next];
    if (!Reached.contains(Block) &&
        (isa_and_nonnull<CXXTryStmt>(Block->getTerminatorStmt()) ||
         llvm::any_of(Block->preds(), IsLive)))
      Starts.push_back(Block);
    for (const CFGBlock *From : Block->preds())
      if (From)
        Leading.insert(From);
  }
  return Starts;
}

} // namespace cudalint::jit
