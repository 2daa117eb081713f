#include "tool/project/Templates.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

std::string textOf(const TextPieces &Pieces) {
  return llvm::join(map_range(Pieces, std::mem_fn(&TextPiece::Text)), "");
}

/// Makes a piece start at \p Offset, and returns its index.
static size_t cutAt(TextPieces &Pieces, size_t Offset) {
  size_t Index = 0;
  for (; Index < Pieces.size() && Offset >= Pieces[Index].Text.size(); ++Index)
    Offset -= Pieces[Index].Text.size();
  if (Offset == 0 || Index == Pieces.size())
    return Index;
  TextPiece &Head = Pieces[Index], Tail = Head;
  Head.Length = Head.Text.size() == Head.Length ? Offset : 0;
  Head.Text.resize(Offset);
  Tail.Text.erase(0, Offset);
  Tail.Offset += Head.Length;
  Tail.Length -= Head.Length;
  Pieces.insert(Pieces.begin() + Index + 1, std::move(Tail));
  return Index + 1;
}

void splice(TextPieces &Pieces, size_t Offset, size_t Length, StringRef Text) {
  size_t First = cutAt(Pieces, Offset), End = cutAt(Pieces, Offset + Length);
  const TextPiece &Near = Pieces[std::min(First, Pieces.size() - 1)];
  TextPiece New{Text.str(), Near.Path, Near.Offset};
  Pieces.insert(Pieces.erase(Pieces.begin() + First, Pieces.begin() + End),
                std::move(New));
}

static bool isInName(char Next) { return isAlnum(Next) || Next == '_'; }

static StringRef lastWord(StringRef Text) {
  Text = Text.rtrim();
  return Text.take_back(find_if_not(reverse(Text), isInName) - Text.rbegin());
}

/// Whether the hole between these is a type, as in `const ? *x` and `(?)x`.
static bool isType(StringRef Before, StringRef After, bool InFunction) {
  Before = Before.rtrim();
  After = After.ltrim(" \t");
  StringRef Word = lastWord(Before);
  if (After.empty() || Before.ends_with("sizeof(") ||
      Before.ends_with("_cast<") ||
      is_contained({"typedef", "const", "volatile", "__shared__"}, Word) ||
      Before.rsplit('\n').second.ltrim().starts_with("using "))
    return !After.empty();
  if (isInName(After[0]) || After[0] == Hole)
    return true;
  if (After.consume_front(")"))
    return Before.ends_with("(") && lastWord(Before.drop_back()).empty() &&
           !After.empty() && (isInName(After[0]) || After[0] == '(');
  if (!After.consume_front("*") && !After.consume_front("&"))
    return false;
  return After.ltrim().starts_with(")") || Before.empty() ||
         StringRef(InFunction ? ";{}" : ";{}(,").contains(Before.back());
}

static StringRef guessBetween(StringRef Before, StringRef After) {
  constexpr StringLiteral Type = "float", Number = "32";
  if (!Before.empty() && (isInName(Before.back()) || Before.back() == '.'))
    return "2"; // For `float?` as for `kernel_?`.
  if (!After.empty() && (isAlpha(After[0]) || After[0] == '_'))
    return After.take_while(isInName).size() > 3 || After[0] == '_' ? "hole"
           : toLower(After[0]) == 'f'                               ? "1."
                                                                    : "1";
  StringRef Line = Before.substr(Before.rfind('\n') + 1).trim();
  if (Line.consume_front("#")) {
    if (!Line.ltrim().starts_with("define") ||
        Line.split(' ').second.contains(' '))
      return Line.contains("include") ? "unknown.h" : Number;
    // A macro is what its uses need.
    StringRef Name = lastWord(Line),
              Whole(Before.begin(), After.end() - Before.begin());
    for (size_t At = Before.size();
         (At = Whole.find(Name, At + 1)) != StringRef::npos;)
      if (StringRef Head = Whole.take_front(At),
          Tail = Whole.substr(At + Name.size());
          !isInName(Head.back()) && Tail.take_while(isInName).empty() &&
          isType(Head, Tail, Head.count('{') > Head.count('}')))
        return Type;
    return Number;
  }
  StringRef Next = After.ltrim(" \t"), Last = Before.rtrim();
  bool StartsStatement =
      Line.empty()
          ? Last.empty() || !StringRef("=(,+-*/?").contains(Last.back())
          : StringRef(";{}").contains(Last.back());
  if (StartsStatement && (Next.empty() || StringRef("\n;}").contains(Next[0])))
    return "";
  if (lastWord(Before) == "void" || (Next.starts_with("=") && !Line.empty()))
    return "hole";
  return isType(Before, After, Before.count('{') > Before.count('}')) ||
                 Next.starts_with("(")
             ? Type
             : Number;
}

size_t fillHoles(TextPieces &Pieces) {
  // Each guess reads the whole text.
  constexpr size_t MaxGuesses = 2000;
  std::string Text = textOf(Pieces);
  size_t Count = 0;
  for (size_t At = 0; (At = Text.find(Hole, At)) != std::string::npos;
       ++Count) {
    StringRef Whole = Text;
    std::string Guess(Count < MaxGuesses ? guessBetween(Whole.take_front(At),
                                                        Whole.substr(At + 1))
                                         : "");
    splice(Pieces, At, 1, Guess);
    Text.replace(At, 1, Guess);
  }
  return Count;
}

} // namespace cudalint
