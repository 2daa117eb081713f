// The parts of nvcc's dialect that flags and the prelude cannot express.

#include "analysis/toolkit/ApiTable.h"
#include "tool/passes/Frontend.h"
#include "tool/passes/ReleaseTracker.h"
#include "tool/project/Discovery.h"
#include "tool/project/PyTorch.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/ParsedAttrInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Sema/ParsedAttr.h"

using namespace clang;

namespace cudalint {
namespace {

/// __shared__. Clang's own attribute is refused in what it takes for host code.
struct SharedAttribute : ParsedAttrInfo {
  SharedAttribute() {
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_GNU, "cudalint_shared"}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &, Decl *Declaration,
                                   const ParsedAttr &Attribute) const override {
    auto *Variable = dyn_cast<VarDecl>(Declaration);
    if (Variable && Variable->isLocalVarDecl() &&
        Variable->getStorageClass() == SC_None)
      Variable->setStorageClass(SC_Static);
    Declaration->addAttr(AnnotateAttr::Create(Declaration->getASTContext(),
                                              "cuda.shared", nullptr, 0,
                                              Attribute.getRange()));
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<SharedAttribute> Registered("cudalint_shared",
                                                              "");

constexpr llvm::StringLiteral PyTorchChecks[] = {"TORCH_CHECK",
                                                 "TORCH_CHECK_NOT_IMPLEMENTED",
                                                 "TORCH_CHECK_INDEX",
                                                 "TORCH_CHECK_VALUE",
                                                 "TORCH_CHECK_TYPE",
                                                 "TORCH_CHECK_LINALG",
                                                 "TORCH_INTERNAL_ASSERT",
                                                 "STD_TORCH_CHECK",
                                                 "AT_ASSERT",
                                                 "AT_ASSERTM"};
constexpr llvm::StringLiteral PyTorchThrows[] = {"AT_ERROR", "C10_THROW_ERROR"};

/// Projects use the pragma to silence warnings in their own headers.
class SystemHeaderPragma : public PragmaHandler {
public:
  explicit SystemHeaderPragma(const Unit &File)
      : PragmaHandler("system_header"), File(File) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    const SourceManager &Sources = PP.getSourceManager();
    SourceLocation Where = Sources.getExpansionLoc(Name.getLocation());
    if (Sources.isInSystemHeader(Where))
      return;
    std::string Path = pathOf(Sources, Sources.getFileID(Where));
    if (!isWithin(Path, File.Root) ||
        isVendoredFor(File.OpenedAs, Path, File.Root))
      PP.HandlePragmaSystemHeader(Name);
  }

private:
  const Unit &File;
};

class Hooks : public PPCallbacks {
public:
  Hooks(Preprocessor &PP, const ParseRequest &Request, IncludedFiles &Files)
      : PP(PP), Request(Request), Files(Files) {}

  bool FileNotFound(StringRef Name) override {
    if (!llvm::is_contained(Files.Missing, Name))
      Files.Missing.push_back(Name.str());
    if (isPyTorchHeader(Name)) {
      standIn(PyTorchChecks, "__cudalint_check");
      standIn(PyTorchThrows, "__cudalint_fail");
    }
    return true;
  }

  void FileChanged(SourceLocation Where, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    const SourceManager &Sources = PP.getSourceManager();
    FileID File = Sources.getFileID(Where);
    bool InUserFile =
        !SrcMgr::isSystem(Kind) && Sources.getFileEntryRefForID(File);
    if (InUserFile && Reason == EnterFile) {
      Files.UserFiles.insert(pathOf(Sources, File));
      Files.Skipped.try_emplace(File);
    }
    // Libraries must go on seeing Clang: they use GCC's built-ins otherwise.
    // The main file is first entered before any macro is defined.
    if (InUserFile != PosingAsGcc && macro("__STDC__")) {
      PosingAsGcc = InUserFile;
      swapIdentity(Where);
      if (Request.Posing)
        swapRelease(Where);
    }
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const SourceManager &Sources = PP.getSourceManager();
    auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    if (auto Own = Files.Skipped.find(File); Own != Files.Skipped.end())
      Own->second[Begin] = Sources.getFileOffset(Range.getEnd());
  }

  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation Where) override {
    unsigned Limit = Request.Run.Options.Limits.IncludeDepth;
    if (Reason == LexedFileChangeReason::ExitFile)
      --Depth;
    else if (Depth++ > Limit)
      PP.Diag(Where, PP.getDiagnostics().getCustomDiagID(
                         DiagnosticsEngine::Fatal,
                         "#include is nested more than %0 deep; look for a "
                         "cycle, or raise --max-include-depth"))
          << Limit;
  }

private:
  MacroInfo *macro(StringRef Name) {
    return PP.getMacroInfo(PP.getIdentifierInfo(Name));
  }

  void setMacro(StringRef Name, MacroInfo *Definition, SourceLocation Where) {
    IdentifierInfo *Identifier = PP.getIdentifierInfo(Name);
    if (Definition)
      PP.appendDefMacroDirective(Identifier, Definition, Where);
    else if (macro(Name))
      PP.appendMacroDirective(Identifier, new (PP.getPreprocessorAllocator())
                                              UndefMacroDirective(Where));
  }

  void standIn(ArrayRef<llvm::StringLiteral> Names, StringRef Model) {
    if (MacroInfo *Definition = macro(Model))
      for (StringRef Name : Names)
        if (!macro(Name))
          setMacro(Name, Definition, Definition->getDefinitionLoc());
  }

  MacroInfo *number(int Value, SourceLocation Where) {
    Token Literal;
    Literal.startToken();
    Literal.setKind(tok::numeric_constant);
    PP.CreateString(std::to_string(Value), Literal);
    MacroInfo *Definition = PP.AllocateMacroInfo(Where);
    Definition->setTokens(Literal, PP.getPreprocessorAllocator());
    return Definition;
  }

  void swapIdentity(SourceLocation Where) {
    if (OtherIdentity.empty()) {
      int GccVersion = Request.Run.Machine.GccVersion;
      OtherIdentity = {
          {"__GNUC__", number(GccVersion, Where)},
          {"__GNUG__", macro("__GNUG__") ? number(GccVersion, Where) : nullptr},
          {"__clang__", nullptr},
          {"__clang_major__", nullptr},
          {"__clang_minor__", nullptr},
          {"__llvm__", nullptr}};
      if (Request.File.Compiler.IsNvrtc)
        OtherIdentity["__GNUC__"] = OtherIdentity["__GNUG__"] = nullptr;
      if (Request.Target != Request.Libraries) {
        for (const auto &[Name, Value] : archMacros(Request.Libraries))
          OtherIdentity[Name] = nullptr;
        for (const auto &[Name, Value] : archMacros(Request.Target))
          OtherIdentity[Name] = number(Value, Where);
      }
    }
    for (auto &[Name, Definition] : OtherIdentity)
      setMacro(Name, std::exchange(Definition, macro(Name)), Where);
  }

  /// Headers define these as they come, so each return looks for them anew.
  void swapRelease(SourceLocation Where) {
    for (auto &[Name, Definition] : std::exchange(RealRelease, {}))
      setMacro(Name, Definition, Where);
    const ApiTable &Table = ApiTable::get();
    for (StringRef Name : Table.versionMacros())
      if (MacroInfo *Real = macro(Name);
          PosingAsGcc && Real && isOwnVersionMacro(PP, Name)) {
        RealRelease[Name] = Real;
        std::optional<int> Value = Table.valueOf(Name, Request.Posing->Release);
        setMacro(Name,
                 Value ? number(*Value, Real->getDefinitionLoc()) : nullptr,
                 Where);
      }
  }

  Preprocessor &PP;
  const ParseRequest &Request;
  IncludedFiles &Files;
  unsigned Depth = 0;
  bool PosingAsGcc = false;
  std::map<std::string, MacroInfo *> OtherIdentity;
  std::map<StringRef, MacroInfo *> RealRelease;
};

} // namespace

bool isUsersLastFolder(const Unit &File, StringRef Folder) {
  return llvm::any_of(File.Flags.IncludeDirs, [&](const IncludeDir &Dir) {
    return Dir.IsLast && Dir.Search != IncludeDir::Library &&
           Dir.Path == Folder;
  });
}

void installDialectHooks(Preprocessor &PP, const ParseRequest &Request,
                         IncludedFiles &Files) {
  for (StringRef Group : {"GCC", "clang"}) {
    auto Handler = std::make_unique<SystemHeaderPragma>(Request.File);
    // Handlers are removed by name, so this takes out Clang's own.
    PP.RemovePragmaHandler(Group, Handler.get());
    PP.AddPragmaHandler(Group, Handler.release());
  }
  for (DirectoryLookup &Folder : PP.getHeaderSearchInfo().search_dir_range())
    if (isUsersLastFolder(Request.File, Folder.getName()))
      Folder = {*Folder.getDirRef(), SrcMgr::C_User, /*isFramework=*/false};
  PP.addPPCallbacks(std::make_unique<Hooks>(PP, Request, Files));
}

} // namespace cudalint
