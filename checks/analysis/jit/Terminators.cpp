// Finds the copies of a text that leave out the NUL after it. Any later change
// of the buffer makes a new term, which is no longer known to lack one.
#include "checks/analysis/jit/Interpreter.h"

using namespace clang;

namespace cudalint::jit {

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
  return isString(Container->Type) ? endsInText(Text) : Text->IsUnterminated;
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
    return Count->Operands[0] == contentOf(From, S);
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
  const Expr *End = Range[1]->IgnoreUnlessSpelledInSource();
  if (const auto *Sum = dyn_cast<BinaryOperator>(End))
    return Sum->getOpcode() == BO_Add &&
           read(Sum->getLHS(), S).isSameAs(read(Range[0], S)) &&
           isLengthOfText(World.termOf(read(Sum->getRHS(), S)), Range[0], S);
  const Place *Last = read(Range[1], S).Target;
  return isOneOf(calledName(End), {"end", "cend"}) && Last &&
         isBareText(Last->buffer(), S);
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
      return calledName(Arguments[0]->IgnoreUnlessSpelledInSource()) == "end" &&
             copiesRangeWithoutNul(Arguments.drop_front(), S);
    return (Name == "assign" || isa<CXXConstructExpr>(Call.Whole)) &&
           Arguments.size() > 1 && copiesRangeWithoutNul(Arguments, S);
  }
  if (Call.Object)
    return isOneOf(Name, {"read", "sgetn"}) && Arguments.size() == 2 &&
           Reads(0, TermOf(1));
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
