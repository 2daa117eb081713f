#include "runtime-check/kernel/Guess.h"

#include <algorithm>

namespace cudalint::runtime {
namespace {

/// Room for a 512 by 512 matrix.
constexpr size_t GuessedElements = size_t(1) << 18;
constexpr size_t MaxWatchedVariableBytes = 16 << 20;

struct Shape {
  unsigned Blocks;
  Extent Block;
  /// The value of sizes. Where it is below the number of threads, a missing
  /// bounds check shows.
  unsigned Size;
};

/// The shapes for a kernel that reads \p Rank dimensions of its block.
std::vector<Shape> shapesOfRank(unsigned Rank) {
  switch (Rank) {
  case 0:
    return {{2, {1, 1, 1}, 32}, {1, {1, 1, 1}, 128}};
  case 1:
    return {{2, {128, 1, 1}, 224}, {1, {32, 1, 1}, 32},
            {2, {64, 1, 1}, 128},  {1, {256, 1, 1}, 256},
            {1, {512, 1, 1}, 480}, {1, {1024, 1, 1}, 1024}};
  case 2:
    return {{2, {16, 16, 1}, 32}, {2, {32, 32, 1}, 64}, {2, {32, 8, 1}, 64},
            {4, {8, 8, 1}, 32},   {1, {32, 1, 1}, 32},  {1, {256, 1, 1}, 256}};
  default:
    return {{2, {8, 8, 4}, 16},
            {2, {16, 16, 1}, 32},
            {1, {32, 1, 1}, 32},
            {2, {128, 1, 1}, 256},
            {1, {256, 1, 1}, 256}};
  }
}

/// "numElements" and "num_elements" give "num" and "elements".
std::vector<std::string> wordsOf(const std::string &Name) {
  std::vector<std::string> Words(1);
  unsigned char Previous = 0;
  for (unsigned char C : Name) {
    if (C == '_' || (std::isupper(C) && std::islower(Previous)))
      Words.emplace_back();
    if (C != '_')
      Words.back() += static_cast<char>(std::tolower(C));
    Previous = C;
  }
  return Words;
}

bool mentions(const Parameter &Named, const std::set<std::string> &Words) {
  return std::ranges::any_of(wordsOf(Named.Name), [&](const std::string &Word) {
    return Words.contains(Word);
  });
}

bool isInteger(const Parameter &Value) {
  return !Value.IsPointer && Value.Type && !isFloat(*Value.Type) &&
         Value.Type != Element::Bool;
}

Number guessScalar(const Parameter &Scalar, unsigned Size, size_t Seed) {
  if (Scalar.Type == Element::Bool)
    return Seed % 2 == 0;
  if (!isInteger(Scalar))
    return 1.5;
  if (mentions(Scalar, {"offset", "start", "begin", "first", "base"}))
    return Size == 1 ? 1 : 0; // A loop that doubles 0 never ends.
  if (mentions(Scalar, {"incx", "incy", "step"}))
    return 1;
  if (mentions(Scalar, {"shift", "bit", "bits", "log2", "radius", "lane"}))
    return std::min(Size, 3U);
  return std::min<Number>(Size, infoOf(*Scalar.Type).Most);
}

/// The only parameter that is named like a number of elements.
const Parameter *findCount(const Kernel &Subject) {
  const Parameter *Count = nullptr;
  for (const Parameter &Candidate : Subject.Parameters) {
    if (!isInteger(Candidate) ||
        mentions(Candidate, {"iterations", "iters", "steps", "rounds"}))
      continue;
    if (mentions(Candidate, {"width", "height", "rows", "cols", "m", "k", "dim",
                             "stride", "pitch"}))
      return nullptr;
    if (!mentions(Candidate, {"n", "count", "size", "len", "length", "numel",
                              "num", "elements"}))
      continue;
    if (Count)
      return nullptr;
    Count = &Candidate;
  }
  return Count;
}

/// What all branches together ask of a launch.
Entry combinedNeeds(const Kernel &Subject) {
  Entry Needs;
  for (const auto &[Target, Branch] : Subject.Entries) {
    Needs.BlockRank = std::max(Needs.BlockRank, Branch.BlockRank);
    Needs.GridRank = std::max(Needs.GridRank, Branch.GridRank);
    Needs.MaxThreads = std::min(Needs.MaxThreads, Branch.MaxThreads);
    Needs.Cluster = std::max(Needs.Cluster, Branch.Cluster);
    Needs.UsesDynamicShared |= Branch.UsesDynamicShared;
    if (Branch.RequiredBlock)
      Needs.RequiredBlock = Branch.RequiredBlock;
  }
  return Needs;
}

void addArguments(const Kernel &Subject, unsigned Size, size_t Seed,
                  Launch &Guess) {
  for (const Parameter &Next : Subject.Parameters) {
    std::string Bytes;
    if (Next.IsPointer && Next.Type) {
      Buffer Data{.Name = Next.Name,
                  .Type = *Next.Type,
                  .Count = GuessedElements * Next.Lanes,
                  .Lanes = Next.Lanes,
                  .Seed = Seed << 16 | Guess.Buffers.size(),
                  .ReadOnly = Next.ReadOnly,
                  .Parameter = Guess.Parameters.size()};
      Data.useDefaultRange();
      Guess.Buffers.push_back(std::move(Data));
    } else if (Next.Type) {
      for (unsigned Lane = 0; Lane < Next.Lanes; ++Lane)
        appendElement(Bytes, *Next.Type, guessScalar(Next, Size, Seed));
    }
    Bytes.resize(Next.Bytes);
    Guess.Parameters.push_back(std::move(Bytes));
  }
}

/// Returns whether the launch had integers to widen.
bool widenIntegers(Launch &Guess) {
  bool Widened = false;
  for (Buffer &Data : Guess.Buffers) {
    if (isFloat(Data.Type) || !Data.Symbol.empty())
      continue;
    Data.Low = infoOf(Data.Type).Least;
    Data.High = infoOf(Data.Type).Most;
    Widened = true;
  }
  return Widened;
}

} // namespace

void watchVariables(const Kernel &Subject, Launch &Run) {
  std::set<std::string> Seen;
  for (const auto &[Target, Branch] : Subject.Entries)
    for (const EntryVariable &Variable : Branch.Variables)
      if (!Variable.IsConstant && Variable.Bytes <= MaxWatchedVariableBytes &&
          Seen.insert(demangle(Variable.Symbol)).second)
        Run.Buffers.push_back({.Name = demangle(Variable.Symbol),
                               .Type = Variable.Type.value_or(Element::U8),
                               .Count = Variable.count(),
                               .Fill = Buffer::Filling::Unchanged,
                               .IsUntyped = !Variable.Type,
                               .Symbol = Variable.Symbol});
}

std::string whyNotGuessable(const Kernel &Subject) {
  for (const Parameter &Next : Subject.Parameters)
    if (!Next.Type)
      return Next.Spelling.empty()
                 ? "the type of '" + Next.Name + "' is unknown"
                 : "cannot guess '" + Next.Name + "' of type '" +
                       Next.Spelling + "'";
  for (const auto &[Target, Branch] : Subject.Entries) {
    if (Branch.UsesTextures)
      return "it uses a texture or a surface";
    for (const EntryVariable &Variable : Branch.Variables)
      if (Variable.IsConstant && !Variable.HasInitialValue)
        return "it reads '" + demangle(Variable.Symbol) +
               "', which the host sets";
  }
  return "";
}

std::vector<Launch> guessLaunches(const Kernel &Subject) {
  Entry Needs = combinedNeeds(Subject);
  std::vector<Shape> Shapes = shapesOfRank(Needs.BlockRank);
  std::erase_if(Shapes, [&](const Shape &Next) {
    return volumeOf(Next.Block) > Needs.MaxThreads;
  });
  if (Needs.RequiredBlock)
    Shapes = {{2, *Needs.RequiredBlock, 64}, {1, *Needs.RequiredBlock, 256}};
  else if (Needs.MaxThreads < 1024 && Needs.BlockRank)
    Shapes.push_back({1, {Needs.MaxThreads, 1, 1}, Needs.MaxThreads});

  const Parameter *Count = findCount(Subject);
  std::vector<Launch> Guesses;
  auto Make = [&](const Shape &Next, Launch::Origin From) {
    Launch Guess{From, Needs.Cluster, Next.Block};
    for (unsigned Axis = 0; Axis < Needs.GridRank; ++Axis)
      Guess.Grid[Axis] *= Next.Blocks;
    Guess.SharedBytes = Needs.UsesDynamicShared ? Launch::AllSharedMemory : 0;
    addArguments(Subject, Next.Size, Guesses.size(), Guess);
    watchVariables(Subject, Guess);
    if (Count && Guess.Grid[1] == 1 && Guess.Block[1] == 1) {
      Guess.CountName = Count->Name;
      Guess.CountValue = guessScalar(*Count, Next.Size, 0);
    }
    return Guess;
  };
  using enum Launch::Origin;
  Guesses.reserve(Shapes.size() + 2);
  for (const Shape &Next : Shapes)
    Guesses.push_back(Make(Next, Guess));
  if (Launch Wide = Make(Shapes[0], WideGuess); widenIntegers(Wide))
    Guesses.push_back(std::move(Wide));
  Guesses.push_back(Make({1, Needs.RequiredBlock.value_or(Extent{1, 1, 1}), 1},
                         SmallestGuess));
  return Guesses;
}

} // namespace cudalint::runtime
