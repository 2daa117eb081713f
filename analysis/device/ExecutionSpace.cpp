#include "analysis/device/ExecutionSpace.h"

#include "analysis/Syntax.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {
namespace {

/// nvcc takes the union of all declarations' keywords.
bool isAnnotated(const Decl &Declaration, StringRef Name) {
  return llvm::any_of(Declaration.redecls(), [&](const Decl *Redeclaration) {
    return findCudaAnnotation(*Redeclaration, Name);
  });
}

std::optional<ExecutionSpace> writtenSpace(const FunctionDecl &Function) {
  if (Function.getMostRecentDecl()->hasAttr<CUDAGlobalAttr>())
    return ExecutionSpace::Kernel;
  bool Host = isAnnotated(Function, "host");
  if (isAnnotated(Function, "device"))
    return Host ? ExecutionSpace::HostDevice : ExecutionSpace::Device;
  if (Host)
    return ExecutionSpace::Host;
  // A specialisation with no keyword has those of its template.
  if (const FunctionTemplateDecl *Primary = Function.getPrimaryTemplate())
    return writtenSpace(*Primary->getTemplatedDecl());
  if (const FunctionDecl *Member = Function.getInstantiatedFromMemberFunction())
    return writtenSpace(*Member);
  return std::nullopt;
}

/// The toolkit redeclares the standard library's maths for the device, after
/// the definitions. Clang drops the keywords of some such declarations and
/// rejects others, but each of those has a twin in the global namespace.
bool isStandardMaths(const FunctionDecl &Function) {
  if (Function.getPrimaryTemplate() && Function.getName() != "pow")
    return false;
  const ASTContext &AST = Function.getASTContext();
  auto IsToolkits = [&](const NamedDecl *Twin) {
    return llvm::any_of(Twin->getUnderlyingDecl()->redecls(),
                        [&](const Decl *One) {
                          return AST.getSourceManager()
                              .getFilename(One->getLocation())
                              .ends_with("crt/math_functions.h");
                        });
  };
  return IsToolkits(&Function) ||
         llvm::any_of(
             AST.getTranslationUnitDecl()->lookup(Function.getDeclName()),
             IsToolkits);
}

/// Functions that nvcc treats as __host__ __device__ without a keyword.
bool isImplicitlyHostDevice(const FunctionDecl &Function) {
  if (Function.isReplaceableGlobalAllocationFunction() ||
      Function.isReservedGlobalPlacementOperator() || Function.isConsteval())
    return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return Method->getParent()->isInStdNamespace() &&
           Method->getParent()->getName() == "initializer_list";
  if (!Function.getIdentifier())
    return false;
  StringRef Name = Function.getName();
  if (Function.getBuiltinID() && Name.starts_with("__"))
    return true;
  if (!Function.isInStdNamespace())
    return false;
  if (Name == "move" || Name == "forward")
    return Function.getNumParams() == 1;
  return isStandardMaths(Function);
}

/// NVRTC's -default-device, of which its prelude leaves a mark.
bool isDeviceByDefault(const Decl &Declaration) {
  return !globalsNamed("__cudalint_default_device", Declaration.getASTContext())
              .empty();
}

ExecutionSpace enclosingSpace(const DeclContext *Context) {
  while (Context && !isa<FunctionDecl>(Context))
    Context = Context->getParent();
  if (!Context)
    return ExecutionSpace::Host;
  ExecutionSpace Space = executionSpace(*cast<FunctionDecl>(Context));
  return Space == ExecutionSpace::Kernel ? ExecutionSpace::Device : Space;
}

} // namespace

const AnnotateAttr *findCudaAnnotation(const Decl &Declaration,
                                       StringRef Name) {
  for (const auto *Annotation : Declaration.specific_attrs<AnnotateAttr>()) {
    StringRef Text = Annotation->getAnnotation();
    if (Text.consume_front("cuda.") && Text == Name)
      return Annotation;
  }
  return nullptr;
}

ExecutionSpace executionSpace(const FunctionDecl &Function) {
  if (Function.getCanonicalDecl()->isDefaulted())
    return ExecutionSpace::Inferred;
  if (std::optional<ExecutionSpace> Written = writtenSpace(Function))
    return *Written;
  if (isLambdaCallOperator(&Function))
    return enclosingSpace(Function.getParent());
  if (isImplicitlyHostDevice(Function))
    return ExecutionSpace::HostDevice;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Method && Method->isImplicit())
    return ExecutionSpace::Inferred;
  // The members of a local class share the space of the function around it.
  if (Method && Method->getParent()->isLocalClass())
    return enclosingSpace(Method->getParent());
  return isDeviceByDefault(Function) ? ExecutionSpace::Device
                                     : ExecutionSpace::Host;
}

bool isHostVariable(const VarDecl &Variable) {
  if (!Variable.hasGlobalStorage() || isDeviceByDefault(Variable))
    return false;
  for (StringRef Name :
       {"device", "shared", "constant", "managed", "device_builtin"})
    if (isAnnotated(Variable, Name))
      return false;
  return !Variable.isStaticLocal() ||
         enclosingSpace(Variable.getDeclContext()) == ExecutionSpace::Host;
}

} // namespace cudalint
