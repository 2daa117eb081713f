#include "tool/passes/SkippedBodies.h"

#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "tool/project/Unit.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

bool isInLibrary(const Decl &Declaration) {
  return Declaration.getASTContext().getSourceManager().isInSystemHeader(
      Declaration.getLocation());
}

/// A library's host code matters only where it can launch a kernel with the
/// user's types or instantiate the user's code, and that takes a template.
bool isBodyUnneeded(const Decl &Declaration, const Unit &File) {
  const FunctionDecl *Function = Declaration.getAsFunction();
  if (!Function || !isInLibrary(*Function) ||
      (File.KeepsLibraryTemplates && Function->isTemplated()))
    return false;
  if (!Function->getLangOpts().CUDA)
    return true;
  if (executionSpace(*Function) != ExecutionSpace::Host)
    return false;
  return !Function->isTemplated() ||
         isOneOf(outermostNamespace(Function), {"std", "__gnu_cxx"});
}

namespace {

/// A member that is still only a template, and may launch or load something.
bool awaitsInstantiation(const Decl *Member) {
  const FunctionDecl *Function = Member->getAsFunction();
  if (Function && !Function->isTemplated())
    Function = Function->hasBody()
                   ? nullptr
                   : Function->getTemplateInstantiationPattern();
  // A member template of an instance has its body in the class's template.
  else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member))
    while ((Template = Template->getInstantiatedFromMemberTemplate()))
      Function = Template->getTemplatedDecl();
  if (!Function || !Function->hasBody(Function) ||
      executionSpace(*Function) != ExecutionSpace::Host)
    return false;
  bool Calls = false;
  forEachNode(Function, [&](const Stmt *Node) {
    Calls |= (isa<CallExpr>(Node) && !isa<CXXOperatorCallExpr>(Node)) ||
             isa<CXXUnresolvedConstructExpr, ParenListExpr>(Node);
  });
  return Calls;
}

/// Looks through types for such a member.
class Search {
public:
  bool finds(ArrayRef<TemplateArgument> Arguments) {
    return llvm::any_of(Arguments, [&](const TemplateArgument &Argument) {
      return Argument.getKind() == TemplateArgument::Pack
                 ? finds(Argument.getPackAsArray())
                 : Argument.getKind() == TemplateArgument::Type &&
                       finds(Argument.getAsType());
    });
  }

  bool finds(QualType Type) {
    if (QualType Inner = Type->getPointeeType(); !Inner.isNull())
      return finds(Inner);
    return finds(Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
  }

  bool finds(const CXXRecordDecl *Class) {
    if (!Class || !Seen.insert(Class->getCanonicalDecl()).second)
      return false;
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    if ((Instance && finds(Instance->getTemplateArgs().asArray())) ||
        finds(dyn_cast<CXXRecordDecl>(Class->getDeclContext())))
      return true;
    if (isInLibrary(*Class))
      return false;
    if (!Class->hasDefinition())
      return Instance;
    Class = Class->getDefinition();
    return llvm::any_of(Class->decls(), awaitsInstantiation) ||
           llvm::any_of(Class->fields(),
                        [&](auto *Field) { return finds(Field->getType()); }) ||
           llvm::any_of(Class->bases(),
                        [&](auto &Base) { return finds(Base.getType()); });
  }

private:
  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

bool mayInstantiateUserCode(ArrayRef<const FunctionDecl *> Skipped) {
  Search Types;
  return llvm::any_of(Skipped, [&](const FunctionDecl *Function) {
    const auto *Arguments = Function->getTemplateSpecializationArgs();
    return (Arguments && Types.finds(Arguments->asArray())) ||
           Types.finds(dyn_cast<CXXRecordDecl>(Function->getDeclContext()));
  });
}

} // namespace cudalint
