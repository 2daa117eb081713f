#include "analysis/jit/Images.h"

#include "analysis/NameGuesses.h"

using namespace clang;

namespace cudalint::jit {

/// A path that has tested a name or a text for the kind of an image.
static const Marks SortsImages = newMark();
/// A path on which the last such test has found "ptx".
static const Marks ChoosesPtx = newMark();

Marks imageShownBy(StringRef Text) {
  if (Text.starts_with("\177ELF") || Text.ends_with("cubin") ||
      Text.ends_with("fatbin"))
    return IsBinary;
  if (Text.ends_with(".ptx") || Text.contains(".target sm_") ||
      (Text.contains(".version ") && Text.contains('\n')))
    return IsPtx;
  return 0;
}

/// What the name, the type and the initialiser of a variable or a member show.
static Marks imageShownBy(const ValueDecl *Decl) {
  // Tools such as bin2c and xxd embed images as arrays of unsigned numbers.
  const auto *Variable = dyn_cast<VarDecl>(Decl);
  if (Variable && Variable->hasGlobalStorage() &&
      Decl->getType()->isArrayType()) {
    const Type *Element = Decl->getType()->getBaseElementTypeUnsafe();
    if (Element->isCharType())
      if (Marks Shown = imageShownBy(leadingBytes(Variable)))
        return Shown;
    if ((Element->isSpecificBuiltinType(BuiltinType::UChar) ||
         Element->isSpecificBuiltinType(BuiltinType::ULongLong)) &&
        !guess::namesPtx(nameOf(Decl)))
      return IsBinary;
  }
  return guess::namesBinaryImage(nameOf(Decl)) ? IsBinary : 0;
}

static Marks imageShownBy(const Term &New) {
  if (New.Kind == Term::Stored)
    return New.Operands[0]->Marked & (IsPtx | IsBinary);
  if (New.Kind == Term::Literal)
    return imageShownBy(New.Chars);
  Marks Own =
      New.Decl ? imageShownBy(New.Decl) : New.Marked & (IsPtx | IsBinary);
  if (Own || New.Kind == Term::Operation || New.Kind == Term::Not)
    return Own;
  if (New.anyOperandHas(IsBinary))
    return IsBinary;
  // Unseen code may have compiled the PTX that it was given.
  return New.Kind != Term::Opaque && New.anyOperandHas(IsPtx) ? IsPtx : 0;
}

/// As in `path.ends_with(".ptx")` or `isCubin(image)`.
static bool testsKindOfImage(const CallSyntax &Call, StringRef Name) {
  bool IsTest = Call.Whole->getType()->isBooleanType();
  return (IsTest && guess::isImagePredicate(Name)) ||
         llvm::any_of(Call.Arguments, [&](const Expr *Argument) {
           const StringLiteral *Text = literalIn(Argument);
           return Text &&
                  guess::comparesWithImageKind(
                      Name, IsTest && isa<CXXOperatorCallExpr>(Call.Whole),
                      Text->getBytes());
         });
}

/// Whether such a test looks for "ptx".
static bool looksForPtx(const CallSyntax &Call) {
  return llvm::any_of(Call.Arguments, [](const Expr *Argument) {
    const StringLiteral *Text = literalIn(Argument);
    return Text && guess::namesPtx(Text->getBytes());
  });
}

/// Whether its result is other than zero for a match. strcmp() gives zero.
static bool isTrueForMatch(const Expr *Test) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Test))
    return Operator->getOperator() == OO_EqualEqual;
  return Test->getType()->isBooleanType() || Test->getType()->isPointerType();
}

/// From a CUjitInputType or an nvJitLinkInputType. Intermediate code counts as
/// PTX, as it is compiled too.
static ImageKind kindOfLinkInput(const EntryCall &Call, State &S) {
  constexpr int64_t DriverPtx = 1, DriverNvvm = 5;
  constexpr int64_t LinkerPtx = 2, LinkerLtoIr = 3, LinkerAny = 10;
  int Position = Call.Entry.InputType;
  auto Type =
      Position < 0 ? std::nullopt : numberOf(Call.Arguments[Position], S);
  bool IsDriver = Call.Entry.From == Library::Driver;
  if (!Type || (!IsDriver && Type == LinkerAny))
    return ImageKind::Unknown;
  bool IsCompiled = IsDriver ? Type == DriverPtx || Type == DriverNvvm
                             : Type == LinkerPtx || Type == LinkerLtoIr;
  return IsCompiled ? ImageKind::Ptx : ImageKind::Binary;
}

static Image readImage(const EntryCall &Call, const Place *Start, State &S) {
  const Term *Content = contentOf(Value::pointer(Start), S);
  if (ImageKind Kind = kindOfLinkInput(Call, S); Kind != ImageKind::Unknown)
    return {Content, Kind};
  // Any other outcome of such a test may have sent PTX elsewhere.
  if (Content->has(IsPtx) &&
      (!(S.Marked & SortsImages) || (S.Marked & ChoosesPtx)))
    return {Content, ImageKind::Ptx};
  bool IsNamedBinary =
      anyNode(Call.Arguments[Call.Entry.Image], [](const Stmt *Node) {
        return guess::namesBinaryImage(nameOf(referencedDecl(Node)));
      });
  return {Content, Content->has(IsBinary) || IsNamedBinary
                       ? ImageKind::Binary
                       : ImageKind::Unknown};
}

namespace {

struct ImageTracker : JitTracker {
  void mark(Term &New) const override { New.Marked |= imageShownBy(New); }

  Marks separatingMarks() const override {
    return IsPtx | IsBinary | ChoosesPtx;
  }

  bool evalCall(const CallSyntax &Call, State &S, Outcomes &) override {
    if (testsKindOfImage(Call, spelledName(Call.Callee, S.ast()))) {
      S.Marked = (S.Marked | SortsImages) & ~ChoosesPtx;
      Tests[Call.Whole] = looksForPtx(Call);
    }
    return false;
  }

  void onBind(const Expr *E, Value &V, State &) override {
    if (V.Sym && Tests.contains(E))
      Results[V.Sym] = E;
  }

  void onAssume(const Term *Condition, bool Truth, State &S) override {
    // A search gives npos, which is -1, where it finds nothing.
    bool IsMiss = Condition->isOperation(BO_EQ) &&
                  Condition->Operands[1]->Kind == Term::Constant &&
                  Condition->Operands[1]->Number == -1;
    const Expr *Test =
        Results.lookup(IsMiss ? Condition->Operands[0] : Condition);
    if (!Test)
      return;
    S.Marked &= ~ChoosesPtx;
    if (Tests[Test] && Truth == (!IsMiss && isTrueForMatch(Test)))
      S.Marked |= ChoosesPtx;
  }

  void onUnseenCall(UnseenCall &Call, State &) override {
    if (guess::namesBinaryImage(Call.Name))
      Call.Result.Marked |= IsBinary;
  }

  void onEntryPoint(EntryCall &Call, State &S) override {
    const EntryPoint &Entry = Call.Entry;
    if (Entry.Image < 0)
      return;
    const Place *Start = pointeeOf(Call.Arguments[Entry.Image], S);
    if (Entry.Does == Role::Complete)
      S.store(Start, outputOf(Call.Whole, S, IsBinary));
    else if (!Call.Record)
      S.fill(Start->buffer(),
             outputOf(Call.Whole, S,
                      Entry.Does == Role::GetPtx ? IsPtx : IsBinary));
    else
      Call.Seen.edit<Image>() = readImage(Call, Start, S);
  }

  /// The tests of an image's kind, with whether they look for PTX.
  llvm::DenseMap<const Expr *, bool> Tests;
  llvm::DenseMap<const Term *, const Expr *> Results;
};

} // namespace

std::unique_ptr<JitTracker> trackImages() {
  return std::make_unique<ImageTracker>();
}

} // namespace cudalint::jit
