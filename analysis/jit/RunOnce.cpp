// Finds the code that runs once in a program's life.
#include "analysis/jit/JitModel.h"

#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint::jit {

static bool isInitialisedOnce(const VarDecl *Variable) {
  return Variable->getStorageDuration() == SD_Static;
}

namespace {

class RunOnce {
public:
  explicit RunOnce(const Pass &P) {
    for (const Decl *TopLevel : P.file().UserDecls)
      scanGlobals(TopLevel);
    for (const FunctionDecl *Function : P.userFunctions()) {
      if (Function->hasAttr<ConstructorAttr>())
        addCall(Function, nullptr);
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
        for (const CXXCtorInitializer *Member : Constructor->inits())
          scan(Member->getInit(), Function);
      scan(Function->getBody(), Function);
    }
    findFunctionsRunOnce();
  }

  bool covers(const JitCall &Call) const {
    for (const Context *Where = Call.Where; Where; Where = Where->Caller)
      if (CallsInInitialisers.contains(Where->Call) ||
          (Where->Function &&
           Once.contains(Where->Function->getCanonicalDecl())))
        return true;
    return CallsInInitialisers.contains(Call.Call);
  }

private:
  void scanGlobals(const Decl *Declared) {
    if (const auto *Variable = dyn_cast<VarDecl>(Declared);
        Variable && isInitialisedOnce(Variable))
      scan(Variable->getInit(), nullptr);
    else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(Declared))
      for (const Decl *Inner : cast<DeclContext>(Declared)->decls())
        scanGlobals(Inner);
  }

  void addCall(const FunctionDecl *Callee, const FunctionDecl *Caller) {
    Callers[Callee->getCanonicalDecl()].insert(Caller);
  }

  void scanCall(const CallExpr &Call, const FunctionDecl *Caller) {
    if (!Caller)
      CallsInInitialisers.insert(&Call);
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (!Callee)
      return;
    addCall(Callee, Caller);
    Called.insert(withoutWrapping(Call.getCallee()));
    if (QualType Made = firstTypeArgument(Callee);
        !Made.isNull() &&
        isOneOf(nameOf(Callee), {"make_unique", "make_shared"}))
      if (const CXXRecordDecl *Class = Made->getAsCXXRecordDecl())
        for (const FunctionDecl *Constructor : Class->ctors())
          addCall(Constructor, Caller);
    if (!isOneOf(nameOf(Callee),
                 {"call_once", "pthread_once", "InitOnceExecuteOnce"}) ||
        Call.getNumArgs() < 2)
      return;
    const Expr *Routine = withoutWrapping(Call.getArg(1));
    const CXXRecordDecl *Closure = Routine->getType()->getAsCXXRecordDecl();
    if (Closure && Closure->isLambda()) {
      addCall(Closure->getLambdaCallOperator(), nullptr);
    } else if (const auto *Function =
                   dyn_cast_or_null<FunctionDecl>(namedDecl(Routine))) {
      addCall(Function, nullptr);
      Called.insert(Routine);
    }
  }

  /// \p Caller is null for an initialiser that runs once.
  void scan(const Stmt *Code, const FunctionDecl *Caller) {
    SmallVector<const Stmt *, 32> Pending{Code};
    while (!Pending.empty()) {
      const Stmt *Node = Pending.pop_back_val();
      if (!Node)
        continue;
      for (const VarDecl *Variable : variablesIn(Node))
        scan(Variable->getInit(),
             isInitialisedOnce(Variable) ? nullptr : Caller);
      if (const auto *Call = dyn_cast<CallExpr>(Node))
        scanCall(*Call, Caller);
      else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Node))
        addCall(Construct->getConstructor(), Caller);
      else if (isa<DeclRefExpr>(Node) && !Called.contains(Node))
        Escaped.insert(referencedDecl(Node)->getCanonicalDecl());
      // A lambda's body is a function of its own.
      if (const auto *Lambda = dyn_cast<LambdaExpr>(Node))
        llvm::append_range(Pending, Lambda->capture_inits());
      else if (!isa<DeclStmt>(Node))
        llvm::append_range(Pending, Node->children());
    }
  }

  /// Those that only initialisers call, or other such functions.
  void findFunctionsRunOnce() {
    llvm::DenseMap<const Decl *, SmallVector<const Decl *>> Callees;
    llvm::DenseMap<const Decl *, size_t> CallersLeft;
    for (const auto &[Callee, All] : Callers) {
      CallersLeft[Callee] = All.size();
      for (const FunctionDecl *Caller : All)
        Callees[Caller ? Caller->getCanonicalDecl() : nullptr].push_back(
            Callee);
    }
    SmallVector<const Decl *> Pending{nullptr};
    while (!Pending.empty())
      for (const Decl *Callee : Callees[Pending.pop_back_val()])
        if (--CallersLeft[Callee] == 0 && !Escaped.contains(Callee)) {
          Once.insert(Callee);
          Pending.push_back(Callee);
        }
  }

  llvm::DenseMap<const Decl *, llvm::DenseSet<const FunctionDecl *>> Callers;
  /// The names that are called where they stand, and what is named otherwise.
  llvm::DenseSet<const Stmt *> Called;
  llvm::DenseSet<const Decl *> Escaped, Once;
  llvm::DenseSet<const Stmt *> CallsInInitialisers;
};

} // namespace

bool runsOnce(Pass &P, const JitCall &Call) {
  return P.analysis<RunOnce>().covers(Call);
}

} // namespace cudalint::jit
