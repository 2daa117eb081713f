#include "analysis/jit/Images.h"

#include "analysis/NameGuesses.h"

using namespace clang;

namespace cudalint::jit {

static const Marks IsPtx = newMark(), IsBinary = newMark();
/// A path that has tested a name or a text for the kind of an image.
static const Marks SortsImages = newMark();

ImageKind imageIn(const Term &Content) {
  return Content.has(IsBinary) ? ImageKind::Binary
         : Content.has(IsPtx)  ? ImageKind::Ptx
                               : ImageKind::Unknown;
}

static Marks markOf(ImageKind Kind) {
  return Kind == ImageKind::Binary ? IsBinary
         : Kind == ImageKind::Ptx  ? IsPtx
                                   : 0;
}

ImageKind imageShownBy(StringRef Text) {
  if (Text.starts_with("\177ELF") || Text.ends_with("cubin") ||
      Text.ends_with("fatbin"))
    return ImageKind::Binary;
  if (Text.ends_with(".ptx") || Text.contains(".target sm_") ||
      (Text.contains(".version ") && Text.contains('\n')))
    return ImageKind::Ptx;
  return ImageKind::Unknown;
}

/// What the name, the type and the initialiser of a variable or a member show.
static ImageKind imageShownBy(const ValueDecl *Decl) {
  // Tools such as bin2c and xxd embed images as arrays of unsigned numbers.
  const auto *Variable = dyn_cast<VarDecl>(Decl);
  if (Variable && Variable->hasGlobalStorage() &&
      Decl->getType()->isArrayType()) {
    const Type *Element = Decl->getType()->getBaseElementTypeUnsafe();
    if (Element->isCharType())
      if (ImageKind Shown = imageShownBy(leadingBytes(Variable));
          Shown != ImageKind::Unknown)
        return Shown;
    if ((Element->isSpecificBuiltinType(BuiltinType::UChar) ||
         Element->isSpecificBuiltinType(BuiltinType::ULongLong)) &&
        !guess::namesPtx(nameOf(Decl)))
      return ImageKind::Binary;
  }
  return guess::namesBinaryImage(nameOf(Decl)) ? ImageKind::Binary
                                               : ImageKind::Unknown;
}

static ImageKind imageShownBy(const Term &New) {
  if (New.Kind == Term::Stored)
    return imageIn(*New.Operands[0]);
  if (New.Kind == Term::Literal)
    return imageShownBy(New.Chars);
  ImageKind Own = New.Decl ? imageShownBy(New.Decl) : imageIn(New);
  if (Own != ImageKind::Unknown || New.Kind == Term::Operation ||
      New.Kind == Term::Not)
    return Own;
  if (New.anyOperandHas(IsBinary))
    return ImageKind::Binary;
  // Unseen code may have compiled the PTX that it was given.
  return New.Kind != Term::Opaque && New.anyOperandHas(IsPtx)
             ? ImageKind::Ptx
             : ImageKind::Unknown;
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

static ImageKind kindOfLinkInput(Library From, int64_t Type) {
  // CUjitInputType and nvJitLinkInputType. Intermediate code counts as PTX, as
  // it is compiled too.
  constexpr int64_t DriverPtx = 1, DriverNvvm = 5;
  constexpr int64_t LinkerPtx = 2, LinkerLtoIr = 3, LinkerAny = 10;
  if (From == Library::Driver)
    return Type == DriverPtx || Type == DriverNvvm ? ImageKind::Ptx
                                                   : ImageKind::Binary;
  if (Type == LinkerAny)
    return ImageKind::Unknown;
  return Type == LinkerPtx || Type == LinkerLtoIr ? ImageKind::Ptx
                                                  : ImageKind::Binary;
}

static Image readImage(const EntryCall &Call, const Place *Start, State &S) {
  const EntryPoint &Entry = Call.Entry;
  Image Given{contentOf(Value::pointer(Start), S)};
  // The engine cannot follow such a test, which may have sent PTX elsewhere.
  if (!(S.Marked & SortsImages) || !Given.Content->has(IsPtx))
    Given.Kind = imageIn(*Given.Content);
  if (Entry.InputType >= 0)
    if (auto Type = read(Call.Arguments[Entry.InputType], S).asNumber())
      if (ImageKind Kind = kindOfLinkInput(Entry.From, *Type);
          Kind != ImageKind::Unknown)
        Given.Kind = Kind;
  if (Given.Kind == ImageKind::Unknown &&
      anyNode(Call.Arguments[Entry.Image], [](const Stmt *Node) {
        return guess::namesBinaryImage(nameOf(referencedDecl(Node)));
      }))
    Given.Kind = ImageKind::Binary;
  return Given;
}

namespace {

class ImageTracker : public JitTracker {
public:
  void mark(Term &New) const override {
    New.Marked |= markOf(imageShownBy(New));
  }

  Marks separatingMarks() const override { return IsPtx | IsBinary; }

  bool evalCall(const CallSyntax &Call, State &S, Outcomes &) override {
    if (testsKindOfImage(Call, spelledName(Call.Callee, S.ast())))
      S.Marked |= SortsImages;
    return false;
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
      S.store(Start, Call.output(S, IsBinary));
    else if (!Call.Record)
      S.fill(Start->buffer(),
             Call.output(S, Entry.Does == Role::GetPtx ? IsPtx : IsBinary));
    else
      Call.Seen.edit<Image>() = readImage(Call, Start, S);
  }
};

} // namespace

std::unique_ptr<JitTracker> trackImages() {
  return std::make_unique<ImageTracker>();
}

} // namespace cudalint::jit
