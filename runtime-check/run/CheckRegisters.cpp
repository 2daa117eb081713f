#include "runtime-check/judge/Registers.h"
#include "runtime-check/run/Execute.h"

namespace fs = std::filesystem;

namespace cudalint::runtime {

/// The blocks that \p Subject is launched with, each after its origin.
static std::vector<std::pair<std::string, Extent>>
blocksOf(const Kernel &Subject, const std::vector<Kernel> &All,
         const Spec &Stated, const LintReport &Linted) {
  auto IsSubject = [&](const KernelName &Name) {
    const Kernel *Found = Name.findIn(All);
    return Found && Found->Key == Subject.Key;
  };
  std::vector<std::pair<std::string, Extent>> Blocks;
  if (auto Found = Stated.find(Subject.Key); Found != Stated.end())
    for (const Launch &Run : Found->second.Launches)
      Blocks.emplace_back("the spec's launch", Run.Block);
  // A report on a project may have a kernel of this name in another file.
  fs::path File = fs::path(Subject.newest().File).filename();
  for (const LintedKernel &Next : Linted.Kernels)
    if (fs::path(Next.Where.Path).filename() == File && IsSubject(Next.Subject))
      for (const auto &[Site, Block] : Next.Blocks)
        Blocks.emplace_back("the launch at " + Site.str(), Block);
  for (const Finding &Next : Linted.Findings)
    if (Next.Run && IsSubject(Next.Run->Subject))
      Blocks.emplace_back("the witness of " + Next.Where.str(),
                          Next.Run->Block);
  return Blocks;
}

void checkRegisters(const Compiled &Side, const Spec &Stated,
                    const LintReport &Linted, std::vector<Row> &Rows) {
  std::vector<Kernel> All = Side.kernels();
  for (Row &Next : Rows) {
    if (Next.Of != Row::Kernel || Next.IsBefore)
      continue;
    const Kernel &Subject = *std::ranges::find(All, Next.Name, &Kernel::Name);
    for (const auto &[Origin, Block] : blocksOf(Subject, All, Stated, Linted))
      for (const auto &[Target, Facts] : Subject.Entries) {
        const auto &Counts = Side.Builds.at(Target).Registers;
        auto Count = Counts.find(Facts.Symbol);
        // A larger block is refused whatever its registers are.
        if (Count == Counts.end() || volumeOf(Block) > 1024 ||
            Next.Cells[Target].Is == Status::Failed)
          continue;
        size_t Threads = volumeOf(Block),
               Needed = registersNeeded(Count->second, Threads);
        if (Needed > registersOfBlock(Target))
          Next.Cells[Target] = {
              Status::Failed,
              Origin + " has " + std::to_string(Threads) + " threads of " +
                  std::to_string(Count->second) + " registers, which take " +
                  std::to_string(Needed) + " where a block has " +
                  std::to_string(registersOfBlock(Target)) +
                  "; use fewer threads, or __launch_bounds__(" +
                  std::to_string(Threads) + ")"};
      }
  }
}

} // namespace cudalint::runtime
