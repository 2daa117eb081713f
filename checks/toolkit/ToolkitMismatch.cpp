#include "analysis/NameGuesses.h"
#include "analysis/host/VersionTests.h"
#include "analysis/jit/JitModel.h"
#include "checks/Check.h"
#include "checks/Matchers.h"
#include "toolkit/ReleaseLimits.h"
#include "toolkit/Releases.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

using namespace jit;

/// A command has no line of its own, so the finding stands on the file's first.
static void checkCommand(Pass &P, Reporter &Out) {
  ReleaseLimits Limits(P.settings().Kit, P.settings().MinCuda);
  std::map<std::string, ArchSet> ByCause;
  ArchSet Lacking;
  for (Arch Target : P.settings().CommandArchs)
    if (std::optional<std::string> Why = Limits.whyLacking(Target)) {
      ByCause[*Why].insert(Target);
      Lacking.insert(Target);
    }
  if (Lacking.empty())
    return;
  std::string Causes;
  for (const auto &[Why, Targets] : ByCause)
    Causes += (Causes.empty() ? "" : "; and ") + describeArchs(Targets) +
              (Targets.size() > 1 ? ", each of which " : ", which ") + Why;
  FileID Main = P.sources().getMainFileID();
  Site Top = Site::at(P.locate(P.sources().getLocForStartOfFile(Main)));
  Out.report(Top, "", "the compile command names " + Causes).Archs = Lacking;
}

/// The limits that code at \p Loc must meet. Code that is chosen by the CUDA
/// version need not suit the oldest release.
static ReleaseLimits limitsAt(SourceLocation Loc, Pass &P) {
  const CheckSettings &Settings = P.settings();
  bool IsChosen = Settings.MinCuda && (isUnderVersionTest(Loc, P) ||
                                       P.analysis<VersionChoice>().IsMade);
  return {Settings.Kit, IsChosen ? std::nullopt : Settings.MinCuda};
}

static void checkFlag(Pass &P, Reporter &Out, const JitCall &Call,
                      const ArchFlags &Seen, const Spelling &Flag) {
  std::optional<Arch> Target = Arch::parse(Flag.Text);
  if (!Target || !Flag.FirstDigit ||
      !(Flag.Text.starts_with("sm_") || Flag.Text.starts_with("compute_")))
    return;
  // An old flag that only old devices get harms no device that the toolkit has.
  const ArchSupport *Support = findArchSupport(*Target);
  if (Seen.IsBounded && (!Support || Support->RemovedIn))
    return;
  SourceLocation Loc = Flag.FirstDigit->getBeginLoc();
  if (std::optional<std::string> Why = limitsAt(Loc, P).whyLacking(*Target))
    Out.report(P.site(Loc), Flag.Text, "'" + Flag.Text + "' " + *Why)
        .Notes.push_back(P.note(Call.Loc, "the flag goes to '" +
                                              Call.Entry->Name + "' here"));
}

static void run(Pass &P, Reporter &Out) {
  checkCommand(P, Out);
  llvm::DenseSet<std::pair<const Expr *, StringRef>> Checked;
  for (const JitCall &Call : jitCalls(P)) {
    const auto &Limits = Call.get<ArchLimits>();
    if (Limits.AsksNvrtc || Limits.IsRetried)
      continue;
    for (const ArchFlags &Seen : Call.each<ArchFlags>())
      for (const Spelling &Flag : Seen.Archs)
        if (Checked.insert({Flag.FirstDigit, Flag.Text}).second)
          checkFlag(P, Out, Call, Seen, Flag);
  }
}

/// Whether the directive at \p Offset ends as it does in PTX. Otherwise it is
/// part of a message, or its value may go on in another piece of text.
static bool endsDirective(StringRef Text, size_t Offset) {
  auto InValue = [](char C) {
    return llvm::isAlnum(C) || C == '_' || C == '.';
  };
  StringRef Value = Text.substr(Offset).drop_until(llvm::isSpace).ltrim();
  StringRef Rest = Value.drop_while(InValue).split('\0').first;
  StringRef Next = Rest.ltrim();
  if (Next.consume_front(","))
    return llvm::any_of(
        ArrayRef<StringRef>{"texmode_", "debug", "map_f64_to_f32"},
        [&](StringRef Option) { return Next.ltrim().starts_with(Option); });
  if (Next.starts_with("//") || Next.starts_with("/*") ||
      (Next.size() > 1 && Next[0] == '.' && llvm::isAlpha(Next[1])))
    return true;
  // A template of a module goes on with a placeholder.
  return Rest.drop_back(Next.size()).contains('\n') &&
         (Next.empty() || StringRef("%{$@#").contains(Next[0]));
}

/// Whether a call looks for one of its arguments in a text, or compares them.
static bool searches(const CallExpr &Call) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call))
    return Operator->isComparisonOp();
  // std::string::replace is given only the new text.
  const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call);
  StringRef Name = calledName(&Call);
  return guess::searchesText(Name) &&
         !(Member && Name == "replace" && isString(Member->getObjectType()));
}

namespace {

/// All that is in the arguments of searches, and in the initialisers of the
/// variables and members that those name.
class SearchPatterns : public DynamicRecursiveASTVisitor {
public:
  explicit SearchPatterns(Pass &P) {
    ShouldWalkTypesOfTypeLocs = false;
    for (Decl *TopLevel : P.file().UserDecls)
      TraverseDecl(TopLevel);
    while (!Pending.empty())
      follow(Pending.pop_back_val());
  }

  bool contains(const Expr *Text) const { return Reached.contains(Text); }

private:
  bool VisitCallExpr(CallExpr *Call) override {
    if (searches(*Call))
      llvm::append_range(Pending, Call->arguments());
    return true;
  }

  bool VisitCXXConstructExpr(CXXConstructExpr *Construct) override {
    if (standardClassName(Construct->getType()) == "basic_regex")
      llvm::append_range(Pending, Construct->arguments());
    return true;
  }

  void follow(const Stmt *Node) {
    if (!Node || !Reached.insert(Node).second)
      return;
    llvm::append_range(Pending, Node->children());
    const ValueDecl *Named = referencedDecl(Node);
    if (const auto *Binding = dyn_cast_or_null<BindingDecl>(Named))
      Named = Binding->getDecomposedDecl();
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
      Pending.push_back(Variable->getAnyInitializer());
    else if (const auto *Member = dyn_cast_or_null<FieldDecl>(Named))
      Pending.push_back(Member->getInClassInitializer());
  }

  llvm::SmallVector<const Stmt *> Pending;
  llvm::DenseSet<const Stmt *> Reached;
};

} // namespace

/// \p Whole is a string literal, or a list of bytes.
static SourceLocation locateByte(const Pass &P, const Expr *Whole,
                                 size_t Offset) {
  if (const auto *List = dyn_cast<InitListExpr>(Whole))
    return List->getInit(Offset)->getBeginLoc();
  return cast<StringLiteral>(Whole)->getLocationOfByte(
      Offset, P.sources(), P.ast().getLangOpts(), P.ast().getTargetInfo());
}

static StringRef directiveOf(const PtxFault &Fault, const PtxHeader &Header) {
  return Header.Isa && Fault.Offset == Header.IsaOffset ? ".version"
                                                        : ".target";
}

static void checkEmbedded(Pass &P, Reporter &Out, StringRef Text,
                          const Expr *Whole) {
  PtxHeader Header = parsePtxHeader(Text);
  if (Header.Isa && !endsDirective(Text, Header.IsaOffset))
    Header.Isa.reset();
  if (Header.Target && !endsDirective(Text, Header.TargetOffset))
    Header.Target.reset();
  if (!(Header.Isa || Header.Target) || !P.isUserCode(Whole->getBeginLoc()))
    return;
  // A module with code in it is what is searched, and not the pattern.
  if (!Text.contains(".entry") && !Text.contains(".func") &&
      P.analysis<SearchPatterns>().contains(Whole))
    return;
  for (const PtxFault &Fault :
       limitsAt(Whole->getBeginLoc(), P).faultsIn(Header))
    // The driver that it is chosen for may be newer than the toolkit.
    if (Fault.FailsEverywhere || !P.analysis<VersionChoice>().IsMade)
      Out.report(P.site(locateByte(P, Whole, Fault.Offset)),
                 directiveOf(Fault, Header), Fault.Message);
}

static void matchEmbedded(Pass &P, Matchers &Find, Reporter &Out) {
  using namespace ast_matchers;
  Find.on(stringLiteral().bind("text"), [&](const BoundNodes &Nodes) {
    const auto *Text = Nodes.getNodeAs<StringLiteral>("text");
    if (Text->getCharByteWidth() == 1)
      checkEmbedded(P, Out, Text->getBytes(), Text);
  });
  auto Arrays = varDecl(hasInitializer(initListExpr())).bind("array");
  Find.on(Arrays, [&](const BoundNodes &Nodes) {
    const auto *Array = Nodes.getNodeAs<VarDecl>("array");
    if (Array->getType()->isArrayType() &&
        Array->getType()->getBaseElementTypeUnsafe()->isCharType())
      checkEmbedded(P, Out, leadingBytes(Array), Array->getAnyInitializer());
  });
}

static void checkPtxFile(const PtxText &Module, Reporter &Out) {
  PtxHeader Header = parsePtxHeader(Module.Text);
  for (const PtxFault &Fault :
       ReleaseLimits(Module.Settings.Kit, Module.Settings.MinCuda)
           .faultsIn(Header))
    Out.report(Site::at(Module.Locate(Fault.Offset)),
               directiveOf(Fault, Header), Fault.Message);
}

static std::vector<std::string_view> words() {
  std::vector<std::string_view> Words = entryPointWords();
  llvm::append_values(Words, ".target sm", ".addresssize");
  return Words;
}

extern const Check ToolkitMismatchCheck{.Name = "cuda-toolkit-mismatch",
                                        .RunsOn = Side::Host,
                                        .Words = words(),
                                        .Match = matchEmbedded,
                                        .Run = run,
                                        .RunOnPtx = checkPtxFile};

} // namespace cudalint
