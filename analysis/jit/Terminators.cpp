// Finds the copies of a text that leave out the NUL after it. Any later change
// of the buffer makes a new term, which is no longer known to lack one.
#include "analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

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
  return Text->IsUnterminated || calledName(Text->Origin) == "rdbuf" ||
         (Construct && Construct->getNumArgs() > 1 &&
          isFileIterator(Construct->getArg(0)));
}

/// Whether a container's elements are a text, and nothing after it.
static bool isBareText(const Place *Container, const State &S) {
  const Term *Text = S.load(Container).Sym;
  if (!Text || Container->Type.isNull())
    return false;
  return standardClassName(Container->Type).starts_with("basic_string")
             ? endsInText(Text)
             : Text->IsUnterminated;
}

bool Interpreter::isLengthOfText(const Term *Count, const Expr *Source,
                                 State &S) {
  Value From = read(Source, S);
  if (Count->Kind == Term::Constant) {
    const Term *Text = contentOf(From, S);
    return Text->Kind == Term::Literal && endsInText(Text) &&
           Count->Number == std::ssize(Text->Chars);
  }
  if (calledName(Count->Origin) == "strlen")
    return llvm::is_contained(Count->Operands, contentOf(From, S));
  return From.Target && isBareText(From.Target->buffer(), S) &&
         S.lengthOf(From.Target->buffer()).Sym == Count;
}

/// Whether no NUL follows the bytes written to \p To. \p IsExact says that
/// there are \p Count of them, and not perhaps fewer.
bool Interpreter::fillsUnterminated(const Expr *To, const Term *Count,
                                    bool IsExact, State &S) {
  const Place *Start = read(To, S).Target;
  if (!Start || Start->Kind != Place::Element || Start->Index != 0)
    return false;
  const Place *Buffer = Start->Parent;
  if (Buffer->Type.isNull() ? !Buffer->Maker : isString(Buffer->Type))
    return false;
  if (IsExact && World.termOf(S.lengthOf(Buffer)) == Count)
    return true;
  return S.load(Buffer).Kind == Value::Unset &&
         llvm::none_of(Buffer->Parts, [&](const Place *Part) {
           return Part->Kind == Place::Element && S.Cells.contains(Part);
         });
}

bool Interpreter::copiesRangeWithoutNul(Exprs Range, State &S) {
  if (isFileIterator(Range[0]))
    return true;
  Value First = read(Range[0], S), Last = read(Range[1], S);
  if (Value Count = compute(BO_Sub, Last, First);
      Last.Target && Count.asNumber())
    return isLengthOfText(World.termOf(Count), Range[0], S);
  const Expr *End = Range[1]->IgnoreParenImpCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(End))
    return Sum->getOpcode() == BO_Add &&
           read(Sum->getLHS(), S).isSameAs(First) &&
           isLengthOfText(World.termOf(read(Sum->getRHS(), S)), Range[0], S);
  const auto *Bound = dyn_cast<CXXMemberCallExpr>(spelled(Range[1]));
  return isOneOf(calledName(Bound), {"end", "cend"}) &&
         isBareText(objectOf(Bound->getImplicitObjectArgument(), S), S);
}

/// std::copy() of a text to the back of a vector.
bool Interpreter::appendWithoutNul(const CallSyntax &Call, State &S) {
  if (nameOf(Call.Function) != "copy" || Call.Arguments.size() != 3)
    return false;
  const auto *Inserter = dyn_cast<CallExpr>(spelled(Call.Arguments[2]));
  if (calledName(Inserter) != "back_inserter" ||
      standardClassName(Inserter->getArg(0)->getType()) != "vector" ||
      !copiesRangeWithoutNul(Call.Arguments, S))
    return false;
  S.store(placeOf(Inserter->getArg(0), S),
          Value::symbol(World.make(
              {.Kind = Term::Derived,
               .Origin = Call.Whole,
               .Operands = {contentOf(read(Call.Arguments[0], S), S)},
               .IsUnterminated = true})));
  bindResult(Call.Whole, World.unknown(), S);
  return true;
}

bool Interpreter::leavesUnterminated(const CallSyntax &Call, State &S) {
  StringRef Name = nameOf(Call.Function);
  Exprs Arguments = Call.Arguments;
  auto TermOf = [&](size_t Index) {
    return World.termOf(read(Arguments[Index], S));
  };
  auto Reads = [&](size_t To, const Term *Count) {
    return fillsUnterminated(Arguments[To], Count, Count->IsFileSize, S);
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
    const Place *From = World.pointee(read(Arguments[0], S))->buffer();
    return copiesRangeWithoutNul(Arguments, S) &&
           fillsUnterminated(Arguments[2], World.termOf(S.lengthOf(From)),
                             /*IsExact=*/true, S);
  }
  if (Name == "fread" && Arguments.size() == 4)
    return Reads(0, TermOf(read(Arguments[1], S).asNumber() == 1 ? 2 : 1));
  if (isOneOf(Name, {"read", "pread"}) && Arguments.size() > 2)
    return Reads(1, TermOf(2));
  // Only the rest of a file's last page is zero, and there may be no rest.
  if (isOneOf(Name, {"mmap", "mmap64"}) && Arguments.size() == 6)
    return TermOf(1)->IsFileSize && read(Arguments[0], S).asNumber() == 0;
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
      imageShownBy(leadingBytes(Array)) != ImageKind::Ptx)
    return nullptr;
  Value Last = S.Cells.lookup(S.World->element(Buffer, *Length - 1));
  if (Last.Kind != Value::Unset)
    return Last.asNumber().value_or(0) != 0 ? List : nullptr;
  const Expr *Written = List->inits().back();
  return S.load(Buffer).Sym == Buffer->Initial && Written &&
                 constantOf(Written, Array->getASTContext()).value_or(0) != 0
             ? List
             : nullptr;
}

static bool wasUnterminated(const Term *Bytes, unsigned Depth = 4) {
  return Bytes->IsUnterminated ||
         (Depth > 0 && llvm::any_of(Bytes->Operands, [&](const Term *Operand) {
            return wasUnterminated(Operand, Depth - 1);
          }));
}

void Interpreter::readEnding(const Place *Image, Arrival &Seen,
                             const State &S) {
  const Place *Buffer = Image->buffer();
  if (const Expr *List = unterminatedInitializer(Buffer, S)) {
    Seen.Input = ImageKind::Ptx;
    Seen.End = Ending::Unterminated;
    Seen.EndsAt = List->getEndLoc();
    return;
  }
  const Term *Bytes = S.load(Buffer).Sym;
  if (Bytes && Bytes->Origin)
    Seen.EndsAt = Bytes->Origin->getExprLoc();
  if (!Bytes || !wasUnterminated(Bytes))
    return;
  if (Bytes->Kind == Term::Part &&
      calledName(Bytes->Operands[0]->Origin).starts_with("mmap"))
    Bytes = Bytes->Operands[0];
  bool IsPatched = llvm::any_of(Buffer->Parts, [&](const Place *Part) {
    return Part->Kind == Place::Element && S.Cells.contains(Part);
  });
  Seen.End = Bytes->IsUnterminated && !IsPatched ? Ending::Unterminated
                                                 : Ending::Mended;
  while (Bytes->Kind == Term::Either)
    Bytes = Bytes->Operands[0];
  if (Bytes->Origin)
    Seen.EndsAt = Bytes->Origin->getExprLoc();
}

} // namespace cudalint::jit
