// Texts as terms, and the ways in which such a term may read.
#include "analysis/symbolic/Evaluate.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint::symbolic {

/// The text of one character, which may be a digit made as `'0' + n`.
static const Term *characterOf(const Value &Code, const Expr *Origin,
                               const State &S) {
  if (auto Known = Code.asNumber(); Known && llvm::isUInt<7>(*Known))
    return S.World->make({.Kind = Term::Literal,
                          .Origin = Origin,
                          .Chars = S.ast().backupStr(std::string(1, *Known))});
  if (Origin && Code.Sym && Code.Sym->isOperation(BO_Add))
    for (int Side : {0, 1})
      if (const Term *Zero = Code.Sym->Operands[Side];
          Zero->Kind == Term::Constant && Zero->Number == '0')
        return S.World->make({.Kind = Term::Digits,
                              .Origin = Origin,
                              .Operands = {Code.Sym->Operands[1 - Side]}});
  return S.unknown().Sym;
}

/// \p Text with the characters that have been stored over it, or null if their
/// places in it are unknown.
static const Term *patched(const Term *Text, SmallVector<const Place *> Changed,
                           const State &S) {
  if (Text->Kind != Term::Literal)
    return nullptr;
  std::ranges::sort(Changed, {}, &Place::Index);
  Term Row{.Kind = Term::Derived};
  size_t Next = 0;
  auto KeepUpTo = [&](size_t End) {
    Row.Pieces.push_back(
        S.World->make({.Kind = Term::Literal,
                       .Origin = Text->Origin,
                       .Chars = Text->Chars.slice(Next, End)}));
  };
  for (const Place *Element : Changed) {
    if (static_cast<size_t>(Element->Index) >
        std::max(Next, Text->Chars.size()))
      return nullptr;
    KeepUpTo(Element->Index);
    Value Code = S.load(Element);
    if (Code.asNumber() == 0)
      return S.World->make(std::move(Row));
    Row.Pieces.push_back(characterOf(Code, Code.Source, S));
    Next = Element->Index + 1;
  }
  KeepUpTo(StringRef::npos);
  return S.World->make(std::move(Row));
}

/// What a buffer holds, or null if that cannot be told.
static const Term *textIn(const Place *Start, const State &S) {
  if (Start->Kind == Place::Element && Start->Index != 0)
    return nullptr;
  const Term *Text = S.termIn(Start->buffer());
  SmallVector<const Place *> Changed = S.storedElements(Start->buffer());
  for (const Place *Element : Changed)
    if (S.load(Element).asNumber() != 0)
      return patched(Text, Changed, S);
  return Text;
}

const Term *characterOf(const Expr *E, State &S) {
  std::optional<int64_t> Code = numberOf(E, S);
  return characterOf(Code ? Value::number(*Code) : read(E, S), E, S);
}

const Term *textOf(const Expr *E, State &S) {
  Value V = read(E, S);
  QualType Type = E->getType();
  if (Type->isCharType())
    return characterOf(E, S);
  if (Type->isIntegerType())
    return S.World->make(
        {.Kind = Term::Digits, .Origin = E, .Operands = {S.termOf(V)}});
  const Term *Text = nullptr;
  if (V.Target && isAggregate(Type) && !Type->isArrayType())
    Text = S.termIn(V.Target);
  else if (V.Sym && !V.Sym->Pointee)
    Text = V.Sym;
  else if (V.Sym || V.Target)
    Text = textIn(S.pointee(V), S);
  // Equal literals share a term, which names only the first of them.
  if (const auto *Written = dyn_cast<StringLiteral>(E->IgnoreParenCasts()))
    Text = S.World->make({.Kind = Term::Literal,
                          .Origin = Written,
                          .Chars = Written->getBytes()});
  return Text ? Text : S.unknown().Sym;
}

namespace {

struct Speller {
  /// Text may have been written through a pointer whose value is unknown.
  Spellings pointed(const Term *Pointer) {
    bool IsWritten =
        Pointer->Pointee && S.Cells.contains(Pointer->Pointee->buffer());
    return text(IsWritten ? textIn(Pointer->Pointee, S) : Pointer);
  }

  static constexpr unsigned MaxTerms = 2000;
  /// Of a row, unless one of its pieces has more. As many again may have a
  /// marked number.
  static constexpr size_t MaxSpellings = 48;
  /// The rest of a text is dropped: its start tells what it is.
  static constexpr size_t MaxLength = 128;

  bool mayVisit() {
    S.Run->spend(1);
    return ++Visited < MaxTerms;
  }

  /// Merged paths share their terms, so a tree may be exponentially large.
  Spellings once(const Term *Text, Spellings (Speller::*Spell)(const Term *)) {
    auto [Known, IsNew] =
        Spelt[Spell == &Speller::spellText].try_emplace(Text, gap());
    if (IsNew)
      Known->second = (this->*Spell)(Text);
    return Known->second;
  }
  Spellings text(const Term *Text) { return once(Text, &Speller::spellText); }
  Spellings elements(const Term *List) {
    return once(List, &Speller::spellElements);
  }

  static Spellings gap() { return {{std::string(1, Spelling::Gap)}}; }

  static Spellings literal(StringRef Chars, const Expr *Origin) {
    Chars = Chars.take_front(MaxLength).split('\0').first;
    return {{Chars.str(), nullptr,
             llvm::any_of(Chars, llvm::isDigit) ? Origin : nullptr}};
  }

  void add(Spellings &All, Spellings More) const {
    S.Run->scan(All.size() * More.size() / 8);
    for (Spelling &New : More)
      if (std::ranges::count(All, New.Text, &Spelling::Text) == 0)
        All.push_back(std::move(New));
  }

  Spellings anyOf(ArrayRef<const Term *> Choices, auto Spell) {
    Spellings All;
    for (const Term *Choice : Choices)
      add(All, (this->*Spell)(Choice));
    return All;
  }

  Spellings digits(const Term *Number, const Expr *Origin) {
    if (Number->Kind == Term::Constant)
      return literal(std::to_string(Number->Number), Origin);
    Spellings All;
    if (Number->Kind == Term::Either && mayVisit())
      for (const Term *Choice : Number->Operands)
        add(All, digits(Choice, Origin));
    else if (Number->has(Wanted))
      All.push_back({std::string(1, Spelling::MarkedGap), Number, Origin});
    return All.empty() ? gap() : All;
  }

  Spellings row(ArrayRef<const Term *> Pieces) {
    Spellings All(1);
    for (const Term *Piece : Pieces) {
      Spellings Longer, Tails = text(Piece);
      size_t Room = std::max({MaxSpellings, All.size(), Tails.size()});
      for (const Spelling &Tail : Tails)
        for (const Spelling &Head : All) {
          const Term *Marked =
              Head.MarkedNumber ? Head.MarkedNumber : Tail.MarkedNumber;
          if (Longer.size() >= Room + (Marked ? MaxSpellings : 0))
            Longer.front().HasUnlistedWays = true;
          else
            add(Longer, {{(Head.Text + Tail.Text).substr(0, MaxLength), Marked,
                          Head.FirstDigit ? Head.FirstDigit : Tail.FirstDigit,
                          Head.HasUnlistedWays || Tail.HasUnlistedWays}});
        }
      S.Run->spend(Longer.size());
      All = std::move(Longer);
    }
    return All;
  }

  Spellings spellElements(const Term *List) {
    if (!List->Pieces.empty() || !mayVisit())
      return text(List);
    if (List->Kind == Term::Either)
      return anyOf(List->Operands, &Speller::elements);
    if (List->Kind != Term::Stored)
      return List->Kind == Term::Constant ? gap() : text(List);
    Spellings All =
        anyOf(ArrayRef(List->Operands).drop_front(), &Speller::pointed);
    add(All, elements(List->Operands[0]));
    return All;
  }

  Spellings spellText(const Term *Text) {
    if (!Text || !mayVisit())
      return gap();
    if (!Text->Pieces.empty())
      return row(Text->Pieces);
    switch (Text->Kind) {
    case Term::Literal:
      return literal(Text->Chars, Text->Origin);
    case Term::Constant:
      return Text->Number == 0 ? Spellings(1) : gap();
    case Term::Digits:
      return digits(Text->Operands[0], Text->Origin);
    case Term::Address:
      return text(textIn(Text->Holds[0], S));
    case Term::Part:
      return elements(Text->Operands[0]);
    case Term::Either:
      return anyOf(Text->Operands, &Speller::text);
    default:
      return gap();
    }
  }

  const State &S;
  const Marks Wanted;
  unsigned Visited = 0;
  /// As the elements of a list, and as a text.
  std::map<const Term *, Spellings> Spelt[2];
};

} // namespace

Spellings spell(const Term *Text, const State &S, Marks Wanted, bool *IsCut) {
  Speller Reader{S, Wanted};
  Spellings All = Reader.pointed(Text);
  if (IsCut && Reader.Visited >= Speller::MaxTerms)
    *IsCut = true;
  return All;
}

} // namespace cudalint::symbolic
