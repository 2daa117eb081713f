#include "tool/api-scan/ApiScan.h"

#include "analysis/Syntax.h"
#include "analysis/toolkit/ApiKeys.h"
#include "analysis/toolkit/VersionMacros.h"
#include "tool/passes/Condition.h"
#include "tool/passes/Frontend.h"
#include "tool/passes/Invocation.h"

#include "clang/Sema/Lookup.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {
namespace {

/// Whether a name is for users. The intrinsics begin with two underscores.
bool isPublic(StringRef Name, bool IsGlobal) {
  // libcu++ also defines some of the compiler's and the C library's names.
  for (StringRef Prefix :
       {"__cuda", "__cccl", "__libcpp", "__mdspan", "__builtin", "ATOMIC_"})
    if (Name.starts_with(Prefix))
      return false;
  if (IsGlobal && Name.consume_front("__") && !llvm::isLower(Name.front()))
    return false;
  return !Name.empty() && !Name.starts_with("_") &&
         !isOneOf(Name, {"system", "cuda_cub"}) &&
         llvm::none_of(
             ArrayRef<StringRef>{"detail", "internal", "_impl", "_PP_"},
             [&](StringRef Part) { return Name.contains_insensitive(Part); });
}

class Scanner : public ASTConsumer {
public:
  Scanner(Frontend &Run, std::set<std::string> &Lines)
      : Run(Run), Lines(Lines) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    scanScope(*AST.getTranslationUnitDecl(), "");
    Preprocessor &PP = Run.Compiler.getPreprocessor();
    for (const auto &Entry : PP.macros())
      if (const MacroInfo *Macro = PP.getMacroInfo(Entry.first))
        scanMacro(Entry.first->getName(), *Macro, AST);
  }

private:
  std::vector<NamedDecl *> membersOf(DeclContext &Scope) {
    struct : VisibleDeclConsumer {
      void FoundDecl(NamedDecl *Member, NamedDecl *, DeclContext *,
                     bool) override {
        All.push_back(Member);
      }
      std::vector<NamedDecl *> All;
    } Found;
    Run.Compiler.getSema().LookupVisibleDecls(
        &Scope, Sema::LookupAnyName, Found, /*IncludeGlobalScope=*/true);
    return std::move(Found.All);
  }

  void scanScope(DeclContext &Scope, const std::string &Prefix) {
    // A using-directive may lead back to an outer namespace.
    if (!Open.insert(Scope.getPrimaryContext()).second)
      return;
    for (NamedDecl *Member : membersOf(Scope))
      if (isPublic(nameOf(Member), Prefix.empty()) &&
          !llvm::is_contained({AS_private, AS_protected},
                              Member->getAccess()) &&
          (!Prefix.empty() || llvm::any_of(Member->redecls(), [&](Decl *One) {
            return isInToolkit(*One, Kit);
          })))
        scanMember(*Member, Prefix + Member->getName().str());
    Open.erase(Scope.getPrimaryContext());
  }

  void scanMember(NamedDecl &Member, const std::string &Key) {
    auto *Namespace = dyn_cast<NamespaceBaseDecl>(&Member);
    if (Namespace && (Namespace->getNamespace()->isInline() || Key == "std"))
      return;
    Lines.insert("name " + Key);
    if (Namespace)
      return scanScope(*Namespace->getNamespace(), Key + "::");
    // The members and overloads of the other libraries move between bases,
    // aliases and function objects, with no change for their users.
    if (StringRef(Key).contains("::") && !Key.starts_with("cub::"))
      return;
    NamedDecl *Target = Member.getUnderlyingDecl();
    if (isa<FunctionDecl, FunctionTemplateDecl>(Target))
      Lines.insert("call " + Key + " " + shapeOf(*Target->getAsFunction()));
    if (auto *Template = dyn_cast<ClassTemplateDecl>(Target))
      Target = Template->getTemplatedDecl();
    auto *Tag = dyn_cast<TagDecl>(Target);
    Tag = Tag ? Tag->getDefinition() : nullptr;
    auto *Class = dyn_cast_or_null<CXXRecordDecl>(Tag);
    if (!Tag || Tag->isTransparentContext() ||
        (Class && (Class->hasAnyDependentBases() || Class->isInvalidDecl())))
      return;
    Lines.insert("class " + Key);
    scanScope(*Tag, Key + "::");
  }

  void scanMacro(StringRef Name, const MacroInfo &Macro, ASTContext &AST) {
    Preprocessor &PP = Run.Compiler.getPreprocessor();
    if (isVersionMacro(Name))
      if (auto Value = Condition::valueOf(PP, Name))
        Lines.insert(("value " + Name + " " + Twine(*Value)).str());
    const SourceManager &Sources = AST.getSourceManager();
    if (Name.starts_with("_") || !isPublic(Name, /*IsGlobal=*/true) ||
        Macro.isUsedForHeaderGuard() ||
        !Kit.hasHeader(
            pathOf(Sources, Sources.getFileID(Macro.getDefinitionLoc()))))
      return;
    Lines.insert("name " + Name.str());
    // As in `#define cuCtxCreate cuCtxCreate_v4`.
    for (const Token &Word : Macro.tokens())
      if (Macro.isObjectLike() && Word.is(tok::identifier) &&
          Word.getIdentifierInfo()->getName().starts_with(Name))
        for (NamedDecl *Named :
             globalsNamed(Word.getIdentifierInfo()->getName(), AST))
          if (const FunctionDecl *Function = Named->getAsFunction())
            Lines.insert(("call " + Name + " " + shapeOf(*Function)).str());
  }

  Frontend &Run;
  const Toolkit &Kit = Run.Request.Run.Machine.Kit;
  std::set<std::string> &Lines;
  llvm::DenseSet<const DeclContext *> Open;
};

} // namespace

Expected<std::set<std::string>> scanApi(const Platform &Machine,
                                        const std::string &Path) {
  Unit File{.Path = Path,
            .Compiler = Dialect::nvcc(),
            .Flags = {.Standard = "c++20", .RelocatableDeviceCode = true}};
  FileSystem Files;
  LintOptions Options;
  Cache Shared({.Persistent = false}, Machine, Files);
  LintContext Context{Machine, Options, Files, Shared};
  ArchSet Archs{{80}, {90}, *Machine.Kit.archs().rbegin()};
  auto Invocation = createInvocation(Machine, File, Archs);
  if (!Invocation)
    return Invocation.takeError();
  TargetSpace Space(Archs);
  std::vector<PassTarget> Targets(Archs.begin(), Archs.end());
  Targets.emplace_back();
  std::set<std::string> Lines;
  for (PassTarget Target : Targets) {
    Inputs Read;
    ParseRequest Request{**Invocation, Context, File, Space,
                         Target,       Target,  Read};
    Frontend Run(Request);
    Run.run([&] { return std::make_unique<Scanner>(Run, Lines); });
    if (Run.Errors.Fatal)
      return failure(Run.Errors.Fatal->Message);
  }
  return Lines;
}

} // namespace cudalint
