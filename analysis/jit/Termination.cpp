#include "analysis/jit/Termination.h"

#include "analysis/jit/Images.h"

using namespace clang;

namespace cudalint::jit {

static const Marks FileSize = newMark();
/// Bytes that end with the text that Origin copied into them, and such bytes
/// that are known to be an image.
static const Marks NoNul = newMark(), ImageWithoutNul = newMark();
/// Such bytes, and all that is made of them.
static const Marks HadNoNul = newMark();

/// Without the conversions between iterators.
static const Expr *spelled(const Expr *E) {
  E = E->IgnoreImplicit()->IgnoreParens();
  const auto *Conversion = dyn_cast<CXXConstructExpr>(E);
  return Conversion && Conversion->getNumArgs() == 1
             ? spelled(Conversion->getArg(0))
             : E;
}

static bool isFileIterator(const Expr *E) {
  return standardClassName(E->getType()).starts_with("istream");
}

/// Whether the size of a string surely counts no NUL at its end, as that of one
/// filled by nvrtcGetPTX does.
static bool endsInText(const Term *Text) {
  while (!Text->Pieces.empty())
    Text = Text->Pieces.back();
  if (Text->Kind == Term::Literal)
    return !Text->Chars.empty() && Text->Chars.back() != '\0';
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Text->Origin);
  return Text->has(NoNul) || calledName(Text->Origin) == "rdbuf" ||
         (Construct && Construct->getNumArgs() > 1 &&
          isFileIterator(Construct->getArg(0)));
}

/// Whether a container's elements are a text, and nothing after it.
static bool isBareText(const Place *Container, const State &S) {
  const Term *Text = S.load(Container).Sym;
  if (!Text || Container->Type.isNull())
    return false;
  StringRef Class = standardClassName(Container->Type);
  return Class.starts_with("basic_string") ? endsInText(Text)
                                           : Text->has(NoNul);
}

static bool isLengthOfText(const Term *Count, const Expr *Source, State &S) {
  Value From = read(Source, S);
  if (Count->Kind == Term::Constant) {
    const Term *Text = contentOf(From, S);
    return Text->Kind == Term::Literal && endsInText(Text) &&
           Count->Number == std::ssize(Text->Chars);
  }
  if (calledName(Count->Origin) == "strlen")
    return llvm::is_contained(Count->Operands, contentOf(From, S));
  return From.Target && isBareText(From.buffer(), S) &&
         S.lengthOf(From.buffer()).Sym == Count;
}

/// Whether no NUL follows the bytes written to \p To. \p IsExact says that
/// there are \p Count of them, and not perhaps fewer.
static bool fillsUnterminated(const Expr *To, const Term *Count, bool IsExact,
                              State &S) {
  Value Start = read(To, S);
  if (Start.index() != 0)
    return false;
  const Place *Buffer = Start.Target->Parent;
  if (Buffer->Type.isNull() ? !Buffer->Maker : isString(Buffer->Type))
    return false;
  if (IsExact && S.termOf(S.lengthOf(Buffer)) == Count)
    return true;
  return S.load(Buffer).Kind == Value::Unset &&
         S.storedElements(Buffer).empty();
}

static bool copiesRangeWithoutNul(Exprs Range, State &S) {
  if (isFileIterator(Range[0]))
    return true;
  Value First = read(Range[0], S), Last = read(Range[1], S);
  if (Value Count = compute(BO_Sub, Last, First, S);
      Last.Target && Count.asNumber())
    return isLengthOfText(S.termOf(Count), Range[0], S);
  const Expr *End = Range[1]->IgnoreParenImpCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(End))
    return Sum->getOpcode() == BO_Add &&
           read(Sum->getLHS(), S).isSameAs(First) &&
           isLengthOfText(S.termOf(read(Sum->getRHS(), S)), Range[0], S);
  const auto *Bound = dyn_cast<CXXMemberCallExpr>(spelled(Range[1]));
  return isOneOf(calledName(Bound), {"end", "cend"}) &&
         isBareText(objectOf(Bound->getImplicitObjectArgument(), S), S);
}

/// std::copy() of a text to the back of a vector.
static bool appendWithoutNul(const CallSyntax &Call, State &S) {
  if (nameOf(Call.Function) != "copy" || Call.Arguments.size() != 3)
    return false;
  const auto *Inserter = dyn_cast<CallExpr>(spelled(Call.Arguments[2]));
  if (calledName(Inserter) != "back_inserter" ||
      standardClassName(Inserter->getArg(0)->getType()) != "vector" ||
      !copiesRangeWithoutNul(Call.Arguments, S))
    return false;
  S.store(placeOf(Inserter->getArg(0), S),
          S.symbol({.Kind = Term::Derived,
                    .Origin = Call.Whole,
                    .Operands = {contentOf(read(Call.Arguments[0], S), S)},
                    .Marked = NoNul}));
  bindResult(Call.Whole, S.unknown(), S);
  return true;
}

static bool leavesUnterminated(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  auto TermOf = [&](size_t Index) {
    return S.termOf(read(Arguments[Index], S));
  };
  auto Reads = [&](size_t To, const Term *Count) {
    return fillsUnterminated(Arguments[To], Count, Count->has(FileSize), S);
  };
  QualType Made = (Call.Object ? Call.Object : Call.Whole)->getType();
  if (standardClassName(Made) == "vector") {
    if (Name == "insert" && Arguments.size() == 3)
      return calledName(spelled(Arguments[0])) == "end" &&
             copiesRangeWithoutNul(Arguments.drop_front(), S);
    return (Name == "assign" || isa<CXXConstructExpr>(Call.Whole)) &&
           Arguments.size() > 1 && copiesRangeWithoutNul(Arguments, S);
  }
  if (Call.Object)
    return isOneOf(Name, {"read", "sgetn"}) && Arguments.size() == 2 &&
           Reads(0, TermOf(1));
  if (Name == "copy" && Arguments.size() == 3) {
    const Place *From = pointeeOf(Arguments[0], S)->buffer();
    return copiesRangeWithoutNul(Arguments, S) &&
           fillsUnterminated(Arguments[2], S.termOf(S.lengthOf(From)),
                             /*IsExact=*/true, S);
  }
  if (Name == "fread" && Arguments.size() == 4)
    return Reads(0, TermOf(numberOf(Arguments[1], S) == 1 ? 2 : 1));
  if (isOneOf(Name, {"read", "pread"}) && Arguments.size() > 2)
    return Reads(1, TermOf(2));
  // Only the rest of a file's last page is zero, and there may be no rest.
  if (isOneOf(Name, {"mmap", "mmap64"}) && Arguments.size() == 6)
    return TermOf(1)->has(FileSize) && numberOf(Arguments[0], S) == 0;
  return isOneOf(Name, {"memcpy", "memmove", "strncpy"}) &&
         Arguments.size() == 3 && isLengthOfText(TermOf(2), Arguments[1], S) &&
         fillsUnterminated(Arguments[0], TermOf(2), /*IsExact=*/true, S);
}

/// The initialiser of an array that is full of PTX to its last byte, as `xxd
/// -i` writes it.
static const Expr *unterminatedInitializer(const Place *Buffer,
                                           const State &S) {
  const auto *Array = dyn_cast_or_null<VarDecl>(Buffer->Decl);
  std::optional<int64_t> Length = fixedLength(Buffer->Type);
  const auto *List = dyn_cast_or_null<InitListExpr>(
      Array && Length > 1 ? Array->getAnyInitializer() : nullptr);
  if (!List || List->getNumInits() != Length ||
      !Buffer->Type->getBaseElementTypeUnsafe()->isCharType() ||
      imageShownBy(leadingBytes(Array)) != IsPtx)
    return nullptr;
  Value Last = S.Cells.lookup(Buffer->element(*Length - 1));
  std::optional<int64_t> Byte = Last.asNumber();
  if (const Expr *Written = List->inits().back();
      Written && Last.Kind == Value::Unset &&
      S.load(Buffer).Sym == Buffer->Initial)
    Byte = constantOf(Written, S.ast());
  return Byte.value_or(0) != 0 ? List : nullptr;
}

static Ending endingOf(const Place *Buffer, const State &S) {
  const Term *Bytes = S.load(Buffer).Sym;
  if (!Bytes)
    return {};
  Ending End{.At = Bytes->Origin ? Bytes->Origin->getExprLoc()
                                 : SourceLocation()};
  if (!Bytes->has(HadNoNul))
    return End;
  if (Bytes->Kind == Term::Part &&
      calledName(Bytes->Operands[0]->Origin).starts_with("mmap"))
    Bytes = Bytes->Operands[0];
  bool IsBare = Bytes->has(NoNul) && S.storedElements(Buffer).empty();
  while (Bytes->Kind == Term::Either)
    Bytes = Bytes->Operands[0];
  return {IsBare ? Ending::Unterminated : Ending::Mended,
          Bytes->Origin ? Bytes->Origin->getExprLoc() : End.At};
}

namespace {

struct TerminationTracker : JitTracker {
  void mark(Term &New) const override {
    if (New.Kind == Term::Either)
      New.Marked |= New.Operands[0]->Marked & New.Operands[1]->Marked &
                    (FileSize | NoNul);
    // A stream's position, as a number or less another, is a size as well.
    if ((New.Kind == Term::Part && nameOf(New.Decl) == "st_size") ||
        (New.Subject && New.Subject->has(FileSize)) ||
        (New.isOperation(BO_Comma) && New.Operands[0]->has(FileSize) &&
         New.Operands[1]->has(FileSize)))
      New.Marked |= FileSize;
    if (New.has(NoNul) || New.anyOperandHas(HadNoNul))
      New.Marked |= HadNoNul;
    if (New.has(NoNul) && New.has(IsPtx | IsBinary))
      New.Marked |= ImageWithoutNul;
  }

  Marks separatingMarks() const override { return ImageWithoutNul; }

  bool evalCall(const CallSyntax &Call, State &S, Outcomes &) override {
    return !Call.Object && S.Run->isLibrary(Call.Function) &&
           appendWithoutNul(Call, S);
  }

  void onUnseenCall(UnseenCall &Call, State &S) override {
    if (Call.Owner != UnseenCall::Standard)
      return;
    if (leavesUnterminated(Call.Syntax, S))
      Call.Result.Marked |= NoNul;
    if (isOneOf(Call.Name, {"tellg", "ftell", "ftello", "ftello64", "lseek",
                            "lseek64", "file_size"}))
      Call.Result.Marked |= FileSize;
  }

  void onEntryPoint(EntryCall &Call, State &S) override {
    if (!Call.Seen.get<Image>().Content)
      return;
    const Place *Buffer =
        pointeeOf(Call.Arguments[Call.Entry.Image], S)->buffer();
    const Expr *List = unterminatedInitializer(Buffer, S);
    if (List)
      Call.Seen.edit<Image>().Kind = ImageKind::Ptx;
    Call.Seen.edit<Ending>() =
        List ? Ending{Ending::Unterminated, List->getEndLoc()}
             : endingOf(Buffer, S);
  }

  /// Code that the parser lost may have added the NUL.
  void conclude(Engine &Run, const JitCalls &Met) override {
    for (JitCall &Call : Met)
      if (Call.Entry->Image >= 0 &&
          Run.mayHaveLostUse(Call.Arguments[Call.Entry->Image]))
        for (Invocation &Seen : Call.Invocations)
          Seen.edit<Ending>() = {};
  }
};

} // namespace

std::unique_ptr<JitTracker> trackTermination() {
  return std::make_unique<TerminationTracker>();
}

} // namespace cudalint::jit
