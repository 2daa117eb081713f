#include "analysis/jit/Programs.h"

#include "analysis/jit/JitModel.h"
#include "analysis/jit/Literals.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudalint::jit {
namespace {

/// A part of a text: of a literal, made as the program runs, or a Hole.
struct Part {
  StringRef Chars;
  const StringLiteral *Origin = nullptr;
  /// The text is that of the file whose path this is.
  bool NamesFile = false;

  bool operator==(const Part &) const = default;
};
using Row = std::vector<Part>;
/// The ways that a text may read.
using Rows = std::vector<Row>;

struct NvrtcProgram {
  Rows Source;
  std::map<std::string, Row> Headers;

  bool operator==(const NvrtcProgram &) const = default;
};

/// A fact of a call of nvrtcCreateProgram.
struct Programs {
  std::vector<NvrtcProgram> Created;
  /// Each with the index of its program, where the path shows that.
  std::vector<std::pair<std::optional<size_t>, std::vector<StatedFlag>>>
      Compiled;
};

template <class T> size_t addOnce(std::vector<T> &All, T New) {
  size_t Index = llvm::find(All, New) - All.begin();
  if (Index == All.size())
    All.push_back(std::move(New));
  return Index;
}

class TextReader {
public:
  explicit TextReader(const State &S) : S(S) {}

  Rows read(const Term *Text) {
    if (!Text || ++Visited > MaxTerms)
      return hole();
    if (!Text->Pieces.empty())
      return inRow(Text->Pieces);
    switch (Text->Kind) {
    case Term::Literal:
      return {{{Text->Chars.split('\0').first,
                dyn_cast_or_null<StringLiteral>(Text->Origin)}}};
    case Term::Constant:
      return Text->Number == 0 ? Rows(1) : hole();
    case Term::Digits:
      if (const Term *Number = Text->Operands[0];
          Number->Kind == Term::Constant)
        return {{{S.ast().backupStr(std::to_string(Number->Number))}}};
      return hole();
    case Term::Address:
      return read(S.termIn(Text->Holds[0]->buffer()));
    case Term::Global:
      return initialText(Text->Decl);
    case Term::Either:
      return anyOf(Text->Operands);
    default:
      if (const Term *Path = fileBehind(Text))
        return {{{Path->Chars, cast<StringLiteral>(Path->Origin),
                  /*NamesFile=*/true}}};
      return hole();
    }
  }

private:
  static constexpr size_t MaxTerms = 4000, MaxWays = 16;

  static Rows hole() { return {{{StringRef(&Hole, 1)}}}; }

  Rows anyOf(ArrayRef<const Term *> Choices) {
    Rows All;
    for (const Term *Choice : Choices)
      for (Row &Way : read(Choice))
        addOnce(All, std::move(Way));
    return All.size() > MaxWays ? hole() : All;
  }

  /// Two choices in a row may hang together, so only the first is followed.
  Rows inRow(ArrayRef<const Term *> Pieces) {
    Rows All(1);
    for (const Term *Piece : Pieces) {
      Rows Tails = read(Piece), Longer;
      for (const Row &Tail :
           All.size() > 1 && Tails.size() > 1 ? hole() : Tails)
        for (const Row &Head : All)
          llvm::append_range(Longer.emplace_back(Head), Tail);
      All = std::move(Longer);
    }
    return All;
  }

  /// Programs seldom make such a variable constant, and seldom change it.
  static Rows initialText(const ValueDecl *Global) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(Global);
    const Expr *Init = Variable ? Variable->getAnyInitializer() : nullptr;
    const auto *Text =
        Init ? dyn_cast<StringLiteral>(Init->IgnoreUnlessSpelledInSource())
             : nullptr;
    return Text ? Rows{{{Text->getBytes(), Text}}} : hole();
  }

  /// The constant path of the file from which the standard library has read
  /// \p Text, if any.
  const Term *fileBehind(const Term *Text) {
    llvm::SetVector<const Term *> Seen(llvm::from_range, ArrayRef(Text));
    for (size_t Next = 0; Next < Seen.size() && ++Visited < MaxTerms; ++Next) {
      const Term *From = Seen[Next];
      if (From->Kind == Term::Opaque)
        continue;
      if (std::optional<CallSyntax> Call =
              From->Origin ? callSyntax(From->Origin) : std::nullopt;
          (Call && isOneOf(nameOf(Call->Function), {"fopen", "open"})) ||
          (From->Origin &&
           standardClassName(From->Origin->getType()).ends_with("fstream")))
        for (const Term *Path : From->Operands) {
          while (Path->Pieces.size() == 1)
            Path = Path->Pieces[0];
          if (Path->Kind == Term::Literal && Path->Chars.contains('.') &&
              isa_and_nonnull<StringLiteral>(Path->Origin))
            return Path;
        }
      Seen.insert_range(From->Operands);
    }
    return nullptr;
  }

  const State &S;
  size_t Visited = 0;
};

std::string charsOf(const Row &Text) {
  std::string Chars;
  for (const Part &Each : Text)
    Chars += Each.NamesFile ? StringRef(&Hole, 1) : Each.Chars;
  return Chars;
}

bool hasKnownText(const NvrtcProgram &Made) {
  return llvm::any_of(Made.Source, [](const Row &Way) {
    return llvm::any_of(Way, std::mem_fn(&Part::Origin));
  });
}

class ProgramTracker : public JitTracker {
  /// The program that the path has made last.
  struct Path {
    const JitCall *Creator = nullptr;
    size_t Index = 0;
  };

  void onEntryPoint(EntryCall &Call, State &S) override {
    if (Call.Entry.From != Library::Nvrtc || !Call.Creator)
      return;
    Programs &Known = Call.Creator->edit<Programs>();
    if (Call.Entry.Does == Role::Create) {
      S.edit<Path>() = {Call.Creator, addOnce(Known.Created, created(Call, S))};
    } else if (Call.Entry.Does == Role::Compile) {
      auto [Creator, Index] = S.get<Path>();
      addOnce(Known.Compiled,
              {Creator == Call.Creator ? std::optional(Index) : std::nullopt,
               flagsOf(Call, S)});
    }
  }

  /// The texts in an array. One unknown text stands for an unknown count.
  static std::vector<Rows> texts(const Expr *Array, const Expr *Count,
                                 State &S) {
    std::optional<int64_t> Known = numberOf(Count, S);
    std::vector<Rows> All;
    if (Known == 0)
      return All;
    const Place *First = pointeeOf(Array, S);
    SmallVector<const Place *> Elements;
    if (Known && *Known <= MaxPlainLength) {
      for (int64_t Index = 0; Index < *Known; ++Index)
        Elements.push_back(First->offset(Index));
    } else {
      Elements = S.elementsFrom(First);
      All.push_back(TextReader(S).read(nullptr));
    }
    for (const Place *Element : Elements)
      All.push_back(TextReader(S).read(S.termOf(S.load(Element))));
    return All;
  }

  static NvrtcProgram created(const EntryCall &Call, State &S) {
    Exprs Given = Call.Arguments;
    NvrtcProgram Made{TextReader(S).read(contentOf(read(Given[1], S), S))};
    for (auto [Text, Name] :
         llvm::zip(texts(Given[4], Given[3], S), texts(Given[5], Given[3], S)))
      Made.Headers[charsOf(Name.front())] = Text.front();
    return Made;
  }

  static std::vector<StatedFlag> flagsOf(const EntryCall &Call, State &S) {
    std::vector<StatedFlag> Flags;
    for (const Rows &Ways : texts(Call.Arguments[Call.Entry.Keys],
                                  Call.Arguments[Call.Entry.Count], S))
      for (const Row &Way : Ways) {
        std::string Word = charsOf(Way);
        Flags.push_back({{Word},
                         StringRef(Word).contains(Hole) ? StatedFlag::Unknown
                         : Ways.size() > 1              ? StatedFlag::Maybe
                                                        : StatedFlag::Sure});
      }
    return Flags;
  }
};

TextPieces piecesOf(const Row &Text, const JitCall &Call, const Pass &P) {
  auto [File, Offset] =
      P.sources().getDecomposedExpansionLoc(Call.Arguments[1]->getBeginLoc());
  TextPieces Pieces{{"", pathOf(P.sources(), File), Offset}};
  for (const Part &Each : Text) {
    const TextPiece &Last = Pieces.back();
    if (Each.Origin && (!Each.NamesFile || Text.size() == 1))
      llvm::append_range(Pieces, jit::piecesOf(*Each.Origin, Each.Chars, P));
    else
      Pieces.push_back({charsOf({Each}), Last.Path, Last.Offset + Last.Length});
  }
  if (Pieces.size() > 1)
    Pieces.erase(Pieces.begin());
  return Pieces;
}

/// The literals that are declarations from end to end, and define a kernel.
struct SourceFinder : DynamicRecursiveASTVisitor {
  bool VisitStringLiteral(StringLiteral *Text) override {
    static const llvm::Regex Source(
        "^[[:space:]]*(#|/[/*]|extern|template|typedef|using|namespace|struct|"
        "static|const|__)");
    StringRef Chars = Text->getBytes();
    if (Chars.contains("__global__") && Chars.rtrim().ends_with("}") &&
        Chars.count('{') == Chars.count('}') && Source.match(Chars))
      Found.push_back(Text);
    return true;
  }

  std::vector<const StringLiteral *> Found;
};

} // namespace

std::unique_ptr<JitTracker> trackPrograms() {
  return std::make_unique<ProgramTracker>();
}

std::vector<EmbeddedSource> programsOf(Pass &P) {
  const std::vector<StatedFlag> Unknown{{{{Hole}}, StatedFlag::Unknown}};
  std::vector<EmbeddedSource> All;
  std::set<StringRef> Reached;
  bool HasUnknown = false;
  llvm::DenseMap<const Expr *, unsigned> Deepest;
  for (const JitCall &Call : jitCalls(P))
    if (llvm::any_of(Call.get<Programs>().Created, hasKnownText))
      Deepest[Call.Call] = std::max(Deepest[Call.Call], Call.Where->Depth);
  for (const JitCall &Call : jitCalls(P)) {
    const Programs &Known = Call.get<Programs>();
    for (auto [Index, Made] : llvm::enumerate(Known.Created)) {
      std::vector<std::vector<StatedFlag>> FlagSets;
      for (const auto &[Own, Flags] : Known.Compiled)
        if (Own.value_or(Index) == Index)
          addOnce(FlagSets, Flags);
      if (FlagSets.empty())
        FlagSets = {Unknown};
      for (Row Way : Made.Source) {
        std::erase_if(Way, [](const Part &Each) { return Each.Chars.empty(); });
        std::string Chars = charsOf(Way);
        bool HasHole = StringRef(Chars).contains(Hole);
        // The callers may fill it.
        if (HasHole && Call.Where->Depth < Deepest[Call.Call] &&
            !Call.IsConclusive)
          continue;
        HasUnknown |= HasHole;
        EmbeddedSource Source{.Pieces = piecesOf(Way, Call, P),
                              .NamesFile = Way.size() == 1 && Way[0].NamesFile};
        if (!Source.NamesFile && !StringRef(Chars).contains("__global__") &&
            !StringRef(Chars).contains("__device__"))
          continue;
        for (const Part &Each : Way)
          Reached.insert(Each.Origin ? Each.Origin->getBytes() : "");
        for (const auto &[Name, Text] : Made.Headers)
          Source.Headers[Name] = piecesOf(Text, Call, P);
        for (const std::vector<StatedFlag> &Flags : FlagSets) {
          Source.Flags = Flags;
          addOnce(All, Source);
        }
      }
    }
  }
  SourceFinder Finder;
  if (HasUnknown)
    for (Decl *Declaration : P.file().UserDecls)
      Finder.TraverseDecl(Declaration);
  for (const StringLiteral *Text : Finder.Found)
    if (Reached.insert(Text->getBytes()).second)
      All.push_back({.Pieces = piecesOf(*Text, Text->getBytes(), P),
                     .Flags = Unknown,
                     .Guess = "the file gives NVRTC text that was not "
                              "followed"});
  return All;
}

} // namespace cudalint::jit
