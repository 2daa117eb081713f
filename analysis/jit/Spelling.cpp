#include "analysis/jit/Spelling.h"

#include "analysis/jit/State.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint::jit {

const Term *textIn(const Place *Start, const State &S) {
  if (Start->Kind == Place::Element && Start->Index != 0)
    return nullptr;
  for (const Place *Part : Start->buffer()->Parts)
    if (Part->Kind == Place::Element && S.Cells.contains(Part) &&
        S.load(Part).asNumber() != 0)
      return nullptr;
  return S.World->termOf(S.load(Start->buffer()));
}

namespace {

class Speller {
public:
  explicit Speller(const State &S) : S(S) {}

  /// Text may have been written through a pointer whose value is unknown.
  Spellings pointed(const Term *Pointer) {
    bool IsWritten =
        Pointer->Pointee && S.Cells.contains(Pointer->Pointee->buffer());
    return text(IsWritten ? textIn(Pointer->Pointee, S) : Pointer);
  }

private:
  static constexpr unsigned MaxSteps = 600;
  static constexpr size_t MaxSpellings = 48;
  /// No flag that matters is longer.
  static constexpr size_t MaxLength = 128;

  /// Merged paths share their terms, so a tree may be exponentially large.
  bool takeStep() { return ++Steps < MaxSteps; }

  static Spellings gap() { return {{std::string(1, Spelling::Gap)}}; }

  static Spellings literal(StringRef Chars, const Expr *Origin) {
    Chars = Chars.take_front(MaxLength).split('\0').first;
    return {{Chars.str(), nullptr,
             llvm::any_of(Chars, llvm::isDigit) ? Origin : nullptr}};
  }

  static void add(Spellings &All, Spellings More) {
    for (Spelling &New : More)
      if (All.size() < MaxSpellings &&
          llvm::none_of(All, [&](const Spelling &Known) {
            return Known.Text == New.Text;
          }))
        All.push_back(std::move(New));
  }

  Spellings digits(const Term *Number, const Expr *Origin) {
    if (Number->Kind == Term::Constant)
      return literal(std::to_string(Number->Number), Origin);
    Spellings All;
    if (Number->Kind == Term::Either && takeStep())
      for (const Term *Choice : Number->Operands)
        add(All, digits(Choice, Origin));
    else if (Number->IsCapability)
      All.push_back({std::string(1, Spelling::CapabilityGap), Number, Origin});
    return All.empty() ? gap() : All;
  }

  Spellings row(ArrayRef<const Term *> Pieces) {
    Spellings All(1);
    for (const Term *Piece : Pieces) {
      Spellings Longer;
      for (const Spelling &Tail : text(Piece))
        for (const Spelling &Head : All)
          add(Longer, {{(Head.Text + Tail.Text).substr(0, MaxLength),
                        Head.Capability ? Head.Capability : Tail.Capability,
                        Head.FirstDigit ? Head.FirstDigit : Tail.FirstDigit}});
      All = std::move(Longer);
    }
    return All;
  }

  Spellings elements(const Term *List) {
    if (!List->Pieces.empty() || !takeStep())
      return text(List);
    Spellings All;
    if (List->Kind == Term::Either) {
      for (const Term *Choice : List->Operands)
        add(All, elements(Choice));
    } else if (List->Kind == Term::Stored) {
      for (const Term *Element : llvm::drop_begin(List->Operands))
        add(All, pointed(Element));
      add(All, elements(List->Operands[0]));
    } else {
      return List->Kind == Term::Constant ? gap() : text(List);
    }
    return All;
  }

  Spellings text(const Term *Text) {
    if (!Text || !takeStep())
      return gap();
    if (!Text->Pieces.empty())
      return row(Text->Pieces);
    Spellings All;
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
      for (const Term *Choice : Text->Operands)
        add(All, text(Choice));
      return All;
    default:
      return gap();
    }
  }

  const State &S;
  unsigned Steps = 0;
};

} // namespace

Spellings spell(const Term *Text, const State &S) {
  return Speller(S).pointed(Text);
}

} // namespace cudalint::jit
