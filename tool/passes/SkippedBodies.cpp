#include "tool/passes/SkippedBodies.h"

#include "analysis/Pass.h"
#include "analysis/Syntax.h"
#include "analysis/device/ExecutionSpace.h"
#include "tool/passes/LintUnit.h"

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
    Last = Class;
    if (!Class->hasDefinition())
      return Instance;
    Class = Class->getDefinition();
    return llvm::any_of(Class->decls(), awaitsInstantiation) ||
           llvm::any_of(Class->fields(),
                        [&](auto *Field) { return finds(Field->getType()); }) ||
           llvm::any_of(Class->bases(),
                        [&](auto &Base) { return finds(Base.getType()); });
  }

  /// The user's class that was looked at last.
  const CXXRecordDecl *Last = nullptr;

private:
  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

std::optional<std::string>
fileAwaitingBodies(ArrayRef<const FunctionDecl *> Skipped) {
  Search Types;
  if (llvm::none_of(Skipped, [&](const FunctionDecl *Function) {
        const auto *Arguments = Function->getTemplateSpecializationArgs();
        return (Arguments && Types.finds(Arguments->asArray())) ||
               Types.finds(dyn_cast<CXXRecordDecl>(Function->getDeclContext()));
      }))
    return std::nullopt;
  return locate(Types.Last->getASTContext().getSourceManager(),
                Types.Last->getLocation())
      .Path;
}

static std::set<std::string> awaitingIn(const Store &Entries,
                                        const Unit &File) {
  return Entries.get<std::set<std::string>>(Entries.key("awaiting", File.Root))
      .value_or(std::set<std::string>());
}

/// Whether it has the like of `make_shared<Buffer<float>>`. The standard's own
/// templates begin in lower case.
static bool makesInstance(StringRef Text) {
  for (StringRef Maker : {"make_shared<", "make_unique<", "vector<"})
    for (StringRef Rest = Text; !(Rest = Rest.split(Maker).second).empty();)
      if (isUppercase(Rest[0]) && Rest.drop_while([](char Next) {
                                        return isAsciiIdentifierContinue(Next);
                                      })
                                      .starts_with("<"))
        return true;
  return false;
}

bool likelyNeedsBodies(const LintContext &Run, const Unit &File) {
  std::set<std::string> Paths = File.Includes;
  Paths.insert(File.Path);
  return llvm::set_intersects(Paths, awaitingIn(Run.Shared.Entries, File)) ||
         llvm::any_of(Paths, [&](const std::string &Path) {
           return Run.Files.sizeOf(Path) <= Run.Options.Limits.FileBytes &&
                  makesInstance(Run.Files.bytesOf(Path));
         });
}

void rememberAwaiting(const LintContext &Run, const Unit &File,
                      const std::string &Awaiting) {
  const Store &Entries = Run.Shared.Entries;
  std::set<std::string> All = awaitingIn(Entries, File);
  All.insert(Awaiting);
  Entries.put(Entries.key("awaiting", File.Root), All);
}

} // namespace cudalint
