#include "analysis/kernel/run/Program.h"

#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint::kernel {

/// For a type, and for an array's length, that a template's parameter decides.
constexpr int64_t GuessedSize = 4, GuessedLength = 1024;

Traits &Traits::operator|=(const Traits &Other) {
  Synchronizes |= Other.Synchronizes;
  UsesWarp |= Other.UsesWarp;
  UsesShared |= Other.UsesShared;
  Launches |= Other.Launches;
  Calls |= Other.Calls;
  UsesRuntime |= Other.UsesRuntime;
  Axes |= Other.Axes;
  return *this;
}

bool isShared(const ValueDecl *Variable) {
  return findCudaAnnotation(*Variable, "shared");
}

bool isStream(QualType Type) {
  if (Type.isNull())
    return false;
  Type = Type.getNonReferenceType();
  if (Type->isPointerType())
    return nameOf(Type->getPointeeType()->getAsRecordDecl()) == "CUstream_st";
  const RecordDecl *Class = Type->getAsRecordDecl();
  return nameOf(Class) == "CUDAStream" &&
         isOneOf(outermostNamespace(Class), {"c10", "at"});
}

const FunctionDecl *onlyCandidate(const Expr *Callee) {
  const auto *Overloads = dyn_cast<OverloadExpr>(Callee->IgnoreParenImpCasts());
  if (!Overloads || Overloads->getNumDecls() != 1)
    return nullptr;
  const NamedDecl *Only = Overloads->decls_begin()->getUnderlyingDecl();
  return Only->getAsFunction();
}

StringRef ownerName(const Decl *Member) {
  StringRef Name;
  for (const DeclContext *Scope = Member->getDeclContext(); Scope->isRecord();
       Scope = Scope->getParent())
    Name = nameOf(cast<RecordDecl>(Scope));
  return Name;
}

/// What a library's function of this name does.
static Traits traitsOfName(StringRef Name) {
  return {.Synchronizes = Name.contains("syncthreads") ||
                          Name.starts_with("__barrier_sync") ||
                          Name.contains("mbarrier") ||
                          isOneOf(Name, {"sync", "wait", "arrive_and_wait",
                                         "consumer_wait", "wait_prior"}),
          .UsesWarp = Name.ends_with("_sync") || Name == "__syncwarp",
          .Launches = Name.starts_with("cudaLaunch"),
          .Calls = true,
          .UsesRuntime = Name.starts_with("cuda") ||
                         (Name.size() > 2 && Name.starts_with("cu") &&
                          llvm::isUpper(Name[2])) ||
                         Name == "getDeviceProperties"};
}

const Traits &Program::traitsOf(const FunctionDecl *Function) {
  auto [Entry, IsNew] = KnownTraits.try_emplace(Function->getCanonicalDecl());
  Traits &Found = Entry->second;
  if (!IsNew)
    return Found;
  bool IsUsers = !isLibrary(Function);
  StringRef Library = IsUsers ? "" : outermostNamespace(Function);
  if (!IsUsers)
    Found = traitsOfName(nameOf(Function));
  Found.UsesRuntime |=
      Library == "thrust" ||
      llvm::any_of(Function->parameters(), [](const ParmVarDecl *Parameter) {
        return isStream(Parameter->getType());
      });
  if (Library == "cooperative_groups" || Library == "cub") {
    Found.UsesWarp = !isOneOf(nameOf(Function), {"this_thread_block", "sync"});
    Found.Synchronizes |= ownerName(Function).starts_with("Block");
    if (isOneOf(nameOf(Function), {"thread_rank", "meta_group_rank"}))
      Found.Axes = OnThreadX | OnBlockX;
    if (isOneOf(nameOf(Function), {"thread_index", "group_index"}))
      Found.Axes = 3 * OnThreadX | OnBlock;
    return Found;
  }
  bool OnDevice = isDeclaredForDevice(executionSpace(*Function));
  if (const FunctionDecl *Definition; !Function->hasBody(Definition)) {
    Found.Synchronizes |= IsUsers && OnDevice;
  } else if (IsUsers || OnDevice) {
    Found |= traitsOf(Definition->getBody());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        Found |= traitsOf(Member->getInit());
  }
  return Found;
}

const Traits &Program::traitsOf(const Stmt *Code) {
  auto [Entry, IsNew] = KnownTraits.try_emplace(Code);
  Traits &Found = Entry->second;
  if (!IsNew)
    return Found;
  llvm::DenseMap<const Stmt *, StringRef> AxisOf;
  forEachNode(Code, [&](const Stmt *Node) {
    const ValueDecl *Named = referencedDecl(Node);
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(Node))
      Named = Construction->getConstructor();
    if (const auto *Overloads = dyn_cast<OverloadExpr>(Node)) {
      Named = onlyCandidate(Overloads);
      Found |= traitsOfName(spelledName(Overloads, AST));
    }
    if (const auto *Member = dyn_cast<MemberExpr>(Node))
      AxisOf[Member->getBase()] = nameOf(Named);
    if (const auto *Asm = dyn_cast<GCCAsmStmt>(Node)) {
      std::string Text = Asm->getAsmString();
      Found.Synchronizes |= StringRef(Text).contains("bar");
      Found.UsesWarp |= StringRef(Text).contains("sync");
      if (StringRef(Text).contains("laneid") ||
          StringRef(Text).contains("tid."))
        Found.Axes |= OnThreadX;
    }
    Found.Launches |= isa<CUDAKernelCallExpr>(Node);
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Named)) {
      Found.Calls = true;
      if (!Function->hasAttr<CUDAGlobalAttr>())
        Found |= traitsOf(Function);
    } else if (isa_and_nonnull<VarDecl>(Named)) {
      Found.UsesShared |= isShared(Named);
      if (nameOf(Named) != "threadIdx" && nameOf(Named) != "blockIdx")
        return;
      StringRef Axis = AxisOf.lookup(Node);
      unsigned Axes = isOneOf(Axis, {"x", "y", "z"}) ? 1 << (Axis[0] - 'x') : 7;
      Found.Axes |= Axes * (nameOf(Named)[0] == 't' ? OnThreadX : OnBlockX);
    }
  });
  return Found;
}

Object *Program::bufferAt(const Term *Identity) {
  auto [Entry, IsNew] = Objects.try_emplace(Identity, Space::Global);
  if (IsNew) {
    Entry->second.Identity = Identity;
    Entry->second.Exists = Terms.apply(idOf(this), Bool, 0, Identity);
  }
  return &Entry->second;
}

Object *Program::objectOf(const ValueDecl *Declaration) {
  Declaration = cast<ValueDecl>(Declaration->getCanonicalDecl());
  QualType Type = Declaration->getType();
  bool IsShared = isShared(Declaration);
  // All `extern __shared__` variables are the same memory.
  bool IsDynamic = IsShared && cast<VarDecl>(Declaration)->hasExternalStorage();
  const void *Key = IsDynamic ? &Objects : (const void *)Declaration;
  auto [Entry, IsNew] = Objects.try_emplace(
      Key, IsShared                         ? Space::Shared
           : isa<FunctionDecl>(Declaration) ? Space::Function
                                            : Space::Global);
  Object &Made = Entry->second;
  if (IsNew) {
    Made.Declaration = IsDynamic ? nullptr : Declaration;
    Made.Identity = Terms.constant(idOf(Key));
    Made.Exists = Terms.truth(true);
    if (!IsDynamic && Made.In != Space::Function && !Type->isDependentType() &&
        !Type->isIncompleteType() && !Declaration->isInvalidDecl())
      Made.Bytes = Terms.constant(sizeOf(Type));
  }
  return &Made;
}

int64_t Program::sizeOf(QualType Type) const {
  if (Type.isNull())
    return GuessedSize;
  if (Type->isPointerType() || Type->isReferenceType())
    return 8;
  if (const ArrayType *Array = AST.getAsArrayType(Type)) {
    const auto *Fixed = dyn_cast<ConstantArrayType>(Array);
    return (Fixed ? Fixed->getSExtSize() : GuessedLength) *
           sizeOf(Array->getElementType());
  }
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (Type->isDependentType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || (Record && Record->isInvalidDecl()))
    return GuessedSize;
  return Type->isIncompleteType() || Type->isFunctionType()
             ? 1
             : AST.getTypeSizeInChars(Type).getQuantity();
}

IntType Program::intTypeOf(QualType Type) const {
  if (Type.isNull() || Type->isDependentType() ||
      !Type->isIntegralOrEnumerationType())
    return Long;
  return {uint8_t(std::min(AST.getIntWidth(Type), 64U)),
          Type->isSignedIntegerOrEnumerationType()};
}

const Term *Program::folded(const Expr *E) {
  auto [Entry, IsNew] = Folded.try_emplace(E);
  Expr::EvalResult Result;
  if (IsNew && !E->isInstantiationDependent() && !E->containsErrors() &&
      !E->getType().isNull() && E->getType()->isIntegralOrEnumerationType() &&
      E->EvaluateAsInt(Result, AST))
    Entry->second =
        Terms.constant(Result.Val.getInt().extOrTrunc(64).getZExtValue(),
                       intTypeOf(E->getType()));
  return Entry->second;
}

bool Program::hasErrors(const FunctionDecl *Function) {
  auto [Entry, IsNew] = Broken.try_emplace(Function);
  if (IsNew)
    Entry->second = P.hasErrorsIn(Function->getSourceRange());
  return Entry->second;
}

Spot Program::userSpot(Spot At) const {
  while (At.Through &&
         (!P.isUserCode(At.Node->getBeginLoc()) ||
          (At.Through->Callee->isOverloadedOperator() &&
           At.Through->Callee->getOverloadedOperator() != OO_Call)))
    At = {At.Through->Call, At.Through->Caller};
  return At;
}

} // namespace cudalint::kernel
