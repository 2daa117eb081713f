// Rewrites a use of the toolkit so that it builds before and after a change.

#include "analysis/toolkit/ApiUses.h"
#include "checks/fix/Builds.h"
#include "checks/fix/FixBuilder.h"
#include "checks/fix/Fixes.h"
#include "checks/toolkit/Replacements.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {
namespace {

struct Rewriter {
  Pass &P;
  Finding &Fault;
  const ApiUse &Use;
  const Replacement &With;
  const SourceManager &Sources = P.sources();
  const ApiTable &Table = ApiTable::get();
  /// As written, perhaps in a macro's definition.
  const CharSourceRange Name =
      writtenRange(P, Sources.getSpellingLoc(Use.place()));

  /// Writes \p Text for \p Range under the releases after the last that has the
  /// old form. Whole lines are repeated, so that the syntax around is no
  /// matter.
  void replaceUnderGuard(CharSourceRange Range, const std::string &Text,
                         CharSourceRange Whole) {
    if (Range.isInvalid() || Whole.isInvalid())
      return;
    auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    StringRef Buffer = Sources.getBufferData(File);
    size_t End = Sources.getFileOffset(Range.getEnd());
    size_t First =
        Buffer.rfind('\n', Sources.getFileOffset(Whole.getBegin())) + 1;
    size_t Last = std::min(
        Buffer.find_first_of("\r\n", Sources.getFileOffset(Whole.getEnd())),
        Buffer.size());
    StringRef Lines = Buffer.slice(First, Last);
    if (First == 0 || Buffer.take_front(First).rtrim("\r\n").ends_with("\\") ||
        Lines.ends_with("\\") || Lines.contains('#') || Lines.contains("R\"") ||
        Lines.count("/*") != Lines.count("*/") ||
        Lines.rfind("/*") + 1 > Lines.rfind("*/") + 1)
      return;
    std::string Guarded =
        ("#if " + Use.Entry->versionMacro() +
         " >= " + Twine(Table.releases(Use.later()).front().cudaNumber()) +
         "\n" + Buffer.slice(First, Begin) + Text + Buffer.slice(End, Last) +
         "\n#else\n" + Lines + "\n#endif")
            .str();
    FixBuilder Fix(P, With.advice() + ", under a test of the version",
                   /*Safe=*/true);
    Fix.replace(
        CharSourceRange::getCharRange(Sources.getComposedLoc(File, First),
                                      Sources.getComposedLoc(File, Last)),
        Guarded);
    offer(Fix);
  }

  void offer(FixBuilder &Fix) {
    Fix.needs({}, With.Header, Name.getBegin(), nullptr);
    Fix.offer(Fault);
  }

  /// The name with the scopes that are written before it.
  CharSourceRange qualifiedName() const {
    auto [File, Offset] = Sources.getDecomposedLoc(Name.getBegin());
    StringRef Before = Sources.getBufferData(File).take_front(Offset);
    while (Before.consume_back("::"))
      while (!Before.empty() && isAsciiIdentifierContinue(Before.back()))
        Before = Before.drop_back();
    // A using-declaration would then declare another name.
    if (Before.rtrim().ends_with("using") || Before.rtrim().ends_with("::"))
      return {};
    return CharSourceRange::getCharRange(
        Sources.getComposedLoc(File, Before.size()), Name.getEnd());
  }

  void rename() {
    // A function that has taken over an older name had other parameters.
    const ApiEntry *New = Table.find(With.New.ltrim(':').split('<').first);
    // Code with the old name is built with an old release, wherever it is
    // linted.
    ReleaseMask Served = P.settings().MinCuda ? P.settings().Releases : Use.In;
    if (New && (Served & New->mayFailIn()))
      return replaceUnderGuard(qualifiedName(), With.New.str(), Name);
    FixBuilder Fix(P, With.advice(), /*Safe=*/true);
    Fix.replace(qualifiedName(), With.New);
    offer(Fix);
  }

  /// Null unless the old form has an argument at With.Index.
  const Expr *argument() const {
    return Use.Call && With.Index < Use.Call->Arguments.size()
               ? Use.Call->Arguments[With.Index]
               : nullptr;
  }

  void replaceArgument(const std::string &Text) {
    replaceUnderGuard(writtenRange(P, argument()->getSourceRange()), Text,
                      writtenRange(P, Use.Call->Whole->getSourceRange()));
  }

  void addNull() {
    if (argument())
      replaceArgument((mayBeC(P, Use.place(), nullptr) ? "0, " : "nullptr, ") +
                      textOf(P, argument()).str());
  }

  void addLocation() {
    std::string Device = argument() ? repeatableText(P, argument()) : "";
    if (Device.empty() || !P.ast().getLangOpts().CPlusPlus)
      return;
    std::optional<int64_t> Known = constantOf(argument(), P.ast());
    std::string Type =
        !Known ? Device + " == cudaCpuDeviceId ? cudaMemLocationTypeHost : "
                          "cudaMemLocationTypeDevice"
        : static_cast<int>(*Known) < 0 ? "cudaMemLocationTypeHost"
                                       : "cudaMemLocationTypeDevice";
    // Braces take no other type of integer.
    if (argument()
            ->IgnoreImpCasts()
            ->getType()
            .getCanonicalType()
            .getUnqualifiedType() != P.ast().IntTy)
      Device = "int(" + Device + ")";
    replaceArgument("cudaMemLocation{" + Type + ", " + Device + "}" +
                    With.New.str());
  }

  void askForAttribute() {
    const FunctionDecl *Around = nullptr;
    const Expr *Access = nullptr;
    for (const FunctionDecl *Function : P.userFunctions())
      forEachNode(Function, [&](const Stmt *Node) {
        if (isa<MemberExpr, RecoveryExpr>(Node) && !Access &&
            Node->getEndLoc() == Use.place() &&
            llvm::hasSingleElement(Node->children()))
          std::tie(Around, Access) = std::pair(Function, cast<Expr>(Node));
      });
    const auto *Object =
        Access
            ? dyn_cast_or_null<VarDecl>(referencedDecl(*Access->child_begin()))
            : nullptr;
    if (!Object || !Object->isLocalVarDecl() || mayBeC(P, Use.place(), Around))
      return;
    const Expr *Device = deviceOf(*Object, *Access, *Around);
    if (!Device)
      return;
    FixBuilder Fix(P, With.advice(), /*Safe=*/true);
    Fix.replace(
        Access,
        "[](int device) { int value = 0; cudaDeviceGetAttribute(&value, " +
            With.New + ", device); return value; }(" + textOf(P, Device) + ")");
    offer(Fix);
  }

  /// The device of the one query that fills \p Object, if its text still means
  /// the same at \p Access, and that only reads.
  const Expr *deviceOf(const VarDecl &Object, const Expr &Access,
                       const FunctionDecl &Around) const {
    SmallVector<const Expr *> Devices, Writes;
    forEachNode(&Around, [&](const Stmt *Node) {
      if (const Expr *Modified = modifiedBy(Node))
        Writes.push_back(Modified->IgnoreParens());
      const auto *Call = dyn_cast<CallExpr>(Node);
      if (calledName(Call).starts_with("cudaGetDeviceProperties") &&
          Call->getNumArgs() == 2 && namedDecl(Call->getArg(0)) == &Object)
        Devices.push_back(Call->getArg(1));
    });
    auto WritesTo = [&](const Decl *Variable, SourceLocation From) {
      return llvm::any_of(Writes, [&](const Expr *Place) {
        return namedDecl(Place) == Variable &&
               Sources.isPointWithin(Place->getExprLoc(), From, Use.place());
      });
    };
    // A macro may hold its argument twice.
    if (Devices.empty() || llvm::is_contained(Writes, &Access) ||
        llvm::any_of(Devices, [&](const Expr *Other) {
          return P.locate(Other->getBeginLoc()) !=
                 P.locate(Devices[0]->getBeginLoc());
        }))
      return nullptr;
    const Expr *Device = Devices.back();
    if (textOf(P, Device).empty() || WritesTo(&Object, Device->getEndLoc()))
      return nullptr;
    if (isa<IntegerLiteral>(Device->IgnoreParenImpCasts()))
      return Device;
    const auto *Variable = dyn_cast_or_null<VarDecl>(
        referencedDecl(Device->IgnoreParenImpCasts()));
    return Variable && Variable->hasLocalStorage() &&
                   Variable->getDeclContext() == Object.getDeclContext() &&
                   isInScope(*Variable, Access, Around) &&
                   !WritesTo(Variable, Device->getEndLoc())
               ? Device
               : nullptr;
  }

  /// Whether the name of \p Variable finds it at \p Access.
  static bool isInScope(const VarDecl &Variable, const Expr &Access,
                        const FunctionDecl &Around) {
    const VarDecl *Innermost = isa<ParmVarDecl>(Variable) ? &Variable : nullptr;
    forEachNode(&Around, [&](const Stmt *Block) {
      for (const Stmt *Part : Block->children())
        for (const VarDecl *Declared :
             Part ? variablesIn(Part) : SmallVector<const VarDecl *, 2>())
          if (Declared->getName() == Variable.getName() &&
              contains(Block, &Access))
            Innermost = Declared;
      if (isa<LambdaExpr>(Block) && contains(Block, &Access))
        Innermost = nullptr;
    });
    return Innermost == &Variable;
  }
};

} // namespace

void offerReplacement(Pass &P, Finding &Fault, const ApiUse &Use,
                      const Replacement &With) {
  Rewriter Rewrite{P, Fault, Use, With};
  if (Rewrite.Name.isInvalid())
    return;
  if (With.How == Replacement::Rename)
    Rewrite.rename();
  else if (With.How == Replacement::Attribute)
    Rewrite.askForAttribute();
  else if (With.How == Replacement::NullArgument)
    Rewrite.addNull();
  else if (With.How == Replacement::Location)
    Rewrite.addLocation();
}

} // namespace cudalint
