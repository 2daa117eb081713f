#include "analysis/device/DeviceCode.h"
#include "analysis/NestedRanges.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cudalint {
namespace {

using Branches =
    NestedRanges<std::pair<StringRef, unsigned>, const ArchBranch *>;

/// The guarded branches, by their file and lines.
struct BranchIndex : Branches {
  explicit BranchIndex(Pass &P) : Branches(rangesIn(P.file())) {}

  static std::vector<Range> rangesIn(const ParsedFile &File) {
    std::vector<Range> Ranges;
    for (const ArchBranch &Branch : File.Branches)
      if (const Location &Start = Branch.Directive;
          Branch.LastLine > Start.Line)
        Ranges.push_back({{Start.Path, Start.Line + 1},
                          {Start.Path, Branch.LastLine},
                          &Branch});
    return Ranges;
  }

  /// In the order of ParsedFile::Branches.
  std::set<const ArchBranch *> aroundAny(ArrayRef<Location> Places) const {
    std::set<const ArchBranch *> Found;
    for (const Location &Place : Places)
      for (const Range *Each = around({Place.Path, Place.Line}); Each;
           Each = Each->Outer)
        Found.insert(Each->Value);
    return Found;
  }
};

} // namespace

/// Whether nvcc compiles a __device__ function although nothing here calls it.
static bool isCompiledUncalled(const FunctionDecl &Function) {
  // An extended lambda exists to be handed to a kernel, perhaps by a library.
  if (isLambdaCallOperator(&Function))
    return findCudaAnnotation(Function, "device") &&
           !Function.getPrimaryTemplate();
  return !isDiscardableGVALinkage(
      Function.getASTContext().GetGVALinkageForFunction(&Function));
}

static std::vector<const CXXMethodDecl *>
virtualsOf(const CXXRecordDecl &Class) {
  CXXFinalOverriderMap Overriders;
  if (Class.isPolymorphic())
    Class.getFinalOverriders(Overriders);
  std::vector<const CXXMethodDecl *> Methods;
  for (const auto &Slot : Overriders)
    for (const auto &Subobject : Slot.second)
      for (const UniqueVirtualMethod &Final : Subobject.second)
        Methods.push_back(Final.Method);
  return Methods;
}

DeviceCode::DeviceCode(Pass &P) : P(P) {
  // The user's kernels come first, so that chains start at one where they can.
  for (ArrayRef<const FunctionDecl *> Candidates :
       {P.userFunctions(), ArrayRef(P.file().Instantiations)}) {
    for (const FunctionDecl *Function : Candidates)
      if (Function->hasAttr<CUDAGlobalAttr>())
        reach(*Function, nullptr, {}, false);
    followPending();
  }
  for (const FunctionDecl *Function : P.userFunctions())
    if (executionSpace(*Function) == ExecutionSpace::Device &&
        isCompiledUncalled(*Function))
      reach(*Function, nullptr, {}, false);
  for (const Decl *TopLevel : P.file().UserDecls)
    reachFromVariables(*TopLevel);
  followPending();

  // Last, so that a function is dead only if no live call reaches it.
  for (size_t I = 0; I < Functions.size(); ++I)
    for (const Use &Used : Functions[I].Uses)
      follow(Used, &Functions[I], true);
}

void DeviceCode::reachFromVariables(const Decl &Declaration) {
  if (isa<NamespaceDecl, LinkageSpecDecl>(Declaration))
    for (const Decl *Member : cast<DeclContext>(Declaration).decls())
      reachFromVariables(*Member);
  const auto *Variable = dyn_cast<VarDecl>(&Declaration);
  if (!Variable || Variable->isTemplated() || isHostVariable(*Variable))
    return;
  Variables.push_back(Variable);
  for (const Use &Used : usesOf(*Variable))
    if (Used.What == Use::FunctionAddress) {
      follow(Used, nullptr, false);
      if (auto *Held =
              ByDeclaration.lookup(Used.function()->getCanonicalDecl()))
        Held->InVariable = true;
    }
}

void DeviceCode::followPending() {
  for (; Followed < Functions.size(); ++Followed)
    for (const Use &Used : Functions[Followed].Uses)
      if (!Used.Dead)
        follow(Used, &Functions[Followed], false);
}

void DeviceCode::follow(const Use &Used, const DeviceFunction *Caller,
                        bool Dead) {
  const FunctionDecl *Callee = Used.function();
  if (!Callee || Used.AtCompileTime || find(*Callee) || !isCallable(*Callee))
    return;
  if (Used.What != Use::Call || !Callee->isConstexpr() ||
      !isFolded(Used.Node, P.ast()))
    reach(*Callee, Caller, Used.Loc, Dead);
  // An object that is built on the device has its virtual functions there.
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee))
    for (const CXXMethodDecl *Method : virtualsOf(*Constructor->getParent()))
      if (isDeclaredForDevice(executionSpace(*Method)))
        reach(*Method, Caller, Used.Loc, Dead);
  // A lambda that becomes a function pointer.
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(Callee))
    if (const CXXRecordDecl *Closure = Conversion->getParent();
        Closure->isLambda() && !Closure->isGenericLambda() &&
        isCallable(*Closure->getLambdaCallOperator()))
      reach(*Closure->getLambdaCallOperator(), Caller, Used.Loc, Dead);
}

void DeviceCode::reach(const FunctionDecl &Function,
                       const DeviceFunction *Caller, SourceLocation Loc,
                       bool Dead) {
  if (find(Function) || Function.isInvalidDecl())
    return;
  const FunctionDecl *Definition = &Function;
  bool HasBody = Function.hasBody(Definition);
  Functions.push_back({Definition, executionSpace(*Definition),
                       HasBody ? usesOf(*Definition) : std::vector<Use>(),
                       Caller, Loc, Dead});
  ByDeclaration[Function.getCanonicalDecl()] = &Functions.back();
}

bool DeviceCode::isCallable(const FunctionDecl &Callee) const {
  return executionSpace(Callee) != ExecutionSpace::Host ||
         (Callee.isConstexpr() && P.settings().RelaxedConstexpr.value_or(true));
}

SourceLocation DeviceCode::userLine(const DeviceFunction &Function,
                                    SourceLocation Loc) const {
  if (P.isUserCode(Loc) && !Function.Definition->isImplicit())
    return Loc;
  return Function.Caller ? userLine(*Function.Caller, Function.CalledAt)
                         : SourceLocation();
}

std::vector<Note> DeviceCode::explain(const Location &Where,
                                      const DeviceFunction *Function) const {
  std::vector<Location> Places{Where};
  std::vector<Note> Notes, Chain;
  for (; Function && Function->Caller; Function = Function->Caller) {
    const DeviceFunction &Caller = *Function->Caller;
    if (!P.isUserCode(Function->CalledAt) || Caller.Definition->isImplicit())
      continue;
    bool FromKernel = Caller.Space == ExecutionSpace::Kernel;
    Chain.push_back(P.note(Function->CalledAt,
                           (FromKernel ? "kernel " : "") +
                               quotedName(*Caller.Definition) + " calls " +
                               quotedName(*Function->Definition) + " here",
                           NoteKind::Call));
    Places.push_back(Chain.back().Where);
  }
  for (const ArchBranch *Branch : P.analysis<BranchIndex>().aroundAny(Places))
    Notes.push_back({Branch->Directive,
                     "this branch is compiled when " + Branch->Condition,
                     NoteKind::Guard});
  llvm::append_range(Notes, llvm::reverse(Chain));
  return Notes;
}

std::string quotedName(const NamedDecl &Declaration) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Declaration);
  if (Method && Method->getParent()->isLambda())
    return "a lambda";
  // Without template arguments, so that all instantiations read alike.
  std::string Name = Declaration.getNameAsString();
  const auto *Record = dyn_cast<CXXRecordDecl>(Declaration.getDeclContext());
  if (Record && Record->getIdentifier())
    Name = Record->getName().str() + "::" + Name;
  if ((Record ? Record : &Declaration)->isInStdNamespace())
    Name = "std::" + Name;
  return "'" + Name + "'";
}

} // namespace cudalint
