#include "analysis/device/Kernels.h"

#include "analysis/Syntax.h"
#include "analysis/device/EmittedCode.h"
#include "analysis/device/InlinePtx.h"
#include "support/Text.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/SetOperations.h"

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

std::string symbolOf(const FunctionDecl &Kernel) {
  if (Kernel.isTemplated() || Kernel.isInvalidDecl())
    return "";
  if (Kernel.isExternC())
    return Kernel.getNameAsString();
  std::unique_ptr<MangleContext> Mangler(
      Kernel.getASTContext().createMangleContext());
  std::string Symbol;
  llvm::raw_string_ostream Out(Symbol);
  Mangler->mangleCXXName(GlobalDecl(&Kernel, KernelReferenceKind::Kernel), Out);
  return Symbol;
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

void addAsm(const Pass &P, const Use &Used, Effects &Found) {
  std::string Ptx = standalonePtx(*cast<GCCAsmStmt>(Used.Node), P.ast());
  std::vector<std::string> Words = split(Ptx, " ;{}");
  if (llvm::is_contained(Words, "trap") || llvm::is_contained(Words, "brkpt"))
    Found.Traps.insert(P.locate(Used.Loc));
  else if (StringRef(Ptx).contains('['))
    Found.raise(Behaviour::Works);
}

void addCall(Pass &P, const Use &Used, Effects &Found) {
  const FunctionDecl &Callee = *Used.function();
  StringRef Name = nameOf(&Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (isOneOf(Name, {"__trap", "__brkpt", "__builtin_trap", "abort"}) ||
      Name.starts_with("__assert"))
    Found.Traps.insert(P.locate(Used.Loc));
  else if (Name == "printf" || Name == "vprintf")
    Found.raise(Behaviour::Prints);
  else if (!P.analysis<DeviceCode>().isCallable(Callee))
    Found.raise(Behaviour::Unknown);
  else if (Callee.hasAttr<CUDAGlobalAttr>() ||
           (Method && Method->isVirtual()) ||
           (!Callee.hasBody() && !Callee.isTrivial() &&
            (P.isUserCode(Callee.getLocation()) ||
             mayWriteThroughArguments(Callee))))
    Found.raise(Behaviour::Works);
}

/// Apart from those of the device functions that it calls.
Effects effectsOf(Pass &P, const DeviceFunction &Function) {
  Effects Found;
  if (P.hasErrorsIn(Function.Definition->getSourceRange()))
    Found.raise(Behaviour::Unknown);
  for (const Use &Used : P.analysis<EmittedCode>().usesOf(Function)) {
    if (Used.What == Use::Asm)
      addAsm(P, Used, Found);
    else if (Used.What == Use::Call)
      addCall(P, Used, Found);
    else if (Used.needsHostRuntime())
      Found.raise(Behaviour::Unknown);
    else if (Used.What == Use::Store &&
             !(isa<CXXConstructorDecl>(Function.Definition) &&
               isOwnMember(Used.Node)))
      Found.raise(Behaviour::Works);
  }
  return Found;
}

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
  std::map<const DeviceFunction *, Effects> Own;
  for (const DeviceFunction &Kernel : P.analysis<DeviceCode>().functions()) {
    const FunctionDecl &Definition = *Kernel.Definition;
    if (Kernel.Space != ExecutionSpace::Kernel || !Definition.hasBody() ||
        !P.isUserCode(Definition.getLocation()))
      continue;
    KernelFacts &Facts = emplace_back(
        KernelFacts{kernelId(Definition), signatureOf(Definition),
                    P.site(Definition.getLocation()), Behaviour::Empty});
    for (const auto *Function : P.analysis<EmittedCode>().closure(Kernel)) {
      auto [Entry, IsNew] = Own.try_emplace(Function);
      if (IsNew)
        Entry->second = effectsOf(P, *Function);
      Facts.Does = std::max(Facts.Does, Entry->second.Does);
      llvm::set_union(Facts.Traps, Entry->second.Traps);
    }
  }
  for (const Decl *TopLevel : P.file().UserDecls)
    recordTemplates(*TopLevel, Templates);
}

} // namespace cudalint
