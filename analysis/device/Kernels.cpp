#include "analysis/device/Kernels.h"

#include "analysis/device/EmittedCode.h"
#include "analysis/device/InlinePtx.h"
#include "support/Text.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudalint {

KernelId kernelId(const FunctionDecl &Kernel) {
  KernelId Id{Kernel.getQualifiedNameAsString()};
  llvm::raw_string_ostream Out(Id.Arguments);
  if (const auto *Arguments = Kernel.getTemplateSpecializationArgs())
    printTemplateArgumentList(Out, Arguments->asArray(),
                              Kernel.getASTContext().getPrintingPolicy());
  return Id;
}

std::string signatureOf(const FunctionDecl &Kernel) {
  std::vector<std::string> Types;
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    QualType Type = Parameter->getType().getCanonicalType();
    // nvcc's launch stub for a template must repeat this qualifier.
    bool Restrict = Type.isRestrictQualified() && Kernel.getPrimaryTemplate();
    Types.push_back(Type.getUnqualifiedType().getAsString(
                        Kernel.getASTContext().getPrintingPolicy()) +
                    (Restrict ? "__restrict__" : ""));
  }
  return "(" + join(Types, ", ") + ")";
}

namespace {

struct Effects {
  Behaviour Does = Behaviour::Empty;
  std::set<Location> Traps;

  void raise(Behaviour To) { Does = std::max(Does, To); }
};

bool isOwnMember(const Stmt *Place) {
  const auto *Member = dyn_cast<MemberExpr>(Place);
  return Member && isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts());
}

bool mayWriteThroughArguments(const FunctionDecl &Callee) {
  return llvm::any_of(Callee.parameters(), [](const ParmVarDecl *Parameter) {
    QualType Pointee = Parameter->getType()->getPointeeType();
    return !Pointee.isNull() && !Pointee.isConstQualified();
  });
}

class KernelRecorder {
public:
  explicit KernelRecorder(Pass &P)
      : P(P), Device(P.analysis<DeviceCode>()),
        Emitted(P.analysis<EmittedCode>()) {}

  KernelFacts describe(const DeviceFunction &Kernel) {
    const FunctionDecl &Definition = *Kernel.Definition;
    KernelFacts Facts{kernelId(Definition), signatureOf(Definition),
                      P.site(Definition.getLocation()), Behaviour::Empty};
    for (const DeviceFunction *Function : Emitted.closure(Kernel)) {
      auto [Entry, IsNew] = Own.try_emplace(Function);
      if (IsNew)
        Entry->second = effectsOf(*Function);
      Facts.Does = std::max(Facts.Does, Entry->second.Does);
      Facts.Traps.insert(Entry->second.Traps.begin(),
                         Entry->second.Traps.end());
    }
    return Facts;
  }

private:
  /// Apart from those of the device functions that it calls.
  Effects effectsOf(const DeviceFunction &Function) const {
    Effects Found;
    if (P.hasErrorsIn(Function.Definition->getSourceRange()))
      Found.raise(Behaviour::Unknown);
    for (const Use &Used : Emitted.usesOf(Function)) {
      if (Used.What == Use::Asm)
        addAsm(Used, Found);
      else if (Used.What == Use::Call)
        addCall(Used, Found);
      else if (Used.needsHostRuntime())
        Found.raise(Behaviour::Unknown);
      else if (Used.What == Use::Store &&
               !(isa<CXXConstructorDecl>(Function.Definition) &&
                 isOwnMember(Used.Node)))
        Found.raise(Behaviour::Works);
    }
    return Found;
  }

  void addAsm(const Use &Used, Effects &Found) const {
    std::string Ptx = standalonePtx(*cast<GCCAsmStmt>(Used.Node), P.ast());
    std::vector<std::string> Words = split(Ptx, " ;{}");
    if (llvm::is_contained(Words, "trap") || llvm::is_contained(Words, "brkpt"))
      Found.Traps.insert(P.locate(Used.Loc));
    else if (StringRef(Ptx).contains('['))
      Found.raise(Behaviour::Works);
  }

  void addCall(const Use &Used, Effects &Found) const {
    const FunctionDecl &Callee = *Used.function();
    StringRef Name = Callee.getIdentifier() ? Callee.getName() : "";
    const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
    if (llvm::is_contained({"__trap", "__brkpt", "__builtin_trap", "abort"},
                           Name) ||
        Name.starts_with("__assert"))
      Found.Traps.insert(P.locate(Used.Loc));
    else if (Name == "printf" || Name == "vprintf")
      Found.raise(Behaviour::Prints);
    else if (!Device.isCallable(Callee))
      Found.raise(Behaviour::Unknown);
    else if (Callee.hasAttr<CUDAGlobalAttr>() ||
             (Method && Method->isVirtual()) ||
             (!Callee.hasBody() && !Callee.isTrivial() &&
              (P.isUserCode(Callee.getLocation()) ||
               mayWriteThroughArguments(Callee))))
      Found.raise(Behaviour::Works);
  }

  const Pass &P;
  const DeviceCode &Device;
  const EmittedCode &Emitted;
  std::map<const DeviceFunction *, Effects> Own;
};

void recordTemplates(const Decl &Declaration, std::set<std::string> &Names) {
  if (isa<NamespaceDecl, LinkageSpecDecl>(Declaration))
    for (const Decl *Member : cast<DeclContext>(Declaration).decls())
      recordTemplates(*Member, Names);
  const auto *Template = dyn_cast<FunctionTemplateDecl>(&Declaration);
  if (Template && Template->isThisDeclarationADefinition() &&
      Template->getTemplatedDecl()->hasAttr<CUDAGlobalAttr>())
    Names.insert(Template->getQualifiedNameAsString());
}

} // namespace

Kernels::Kernels(Pass &P) {
  KernelRecorder Recorder(P);
  for (const DeviceFunction &Function : P.analysis<DeviceCode>().functions())
    if (Function.Space == ExecutionSpace::Kernel &&
        Function.Definition->hasBody() &&
        P.isUserCode(Function.Definition->getLocation()))
      push_back(Recorder.describe(Function));
  for (const Decl *TopLevel : P.file().UserDecls)
    recordTemplates(*TopLevel, Templates);
}

} // namespace cudalint
