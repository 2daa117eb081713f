// What one pass leaves behind for the checks that compare passes. Plain data,
// so that no two syntax trees need be alive at once.
#pragma once

#include "checks/Finding.h"
#include "toolkit/Ptxas.h"

namespace cudalint {

class Pass;

/// Something in emitted code that a target may lack.
struct Requirement {
  enum Kind { Instruction, Attribute, LaunchBounds, SharedMemory, Withdrawn };
  Kind What;
  /// Its place and notes.
  Finding Draft;
  /// What the user wrote, for the message. Empty for their own PTX.
  std::string Subject;
  /// Empty for Withdrawn: the toolkit's header has already turned this pass
  /// down.
  PtxProbe Probe;
};

/// An error of the parser, for which another target's declarations account.
struct Absence {
  enum Kind { Missing, Collides, Refused };
  Kind What;
  Finding Draft;
  std::string Subject;
  /// The targets that do not have this error.
  ArchSet Fine;
};

/// From least to most.
enum class Behaviour { Empty, Prints, Unknown, Works };

struct KernelId {
  /// With its scopes.
  std::string Name;
  /// "<float, 4>".
  std::string Arguments;

  auto operator<=>(const KernelId &) const = default;
};

struct KernelFacts {
  KernelId Id;
  /// The parameters' types.
  std::string Signature;
  Location Where;
  Behaviour Does = Behaviour::Unknown;
  /// Where it may trap.
  std::set<Location> Traps;
};

/// A place where host code launches a kernel, or takes its address to do so.
struct LaunchFacts {
  Finding Draft;
  /// The function around it, with its template arguments.
  std::string Host;
  KernelId Kernel;
  std::string Signature;
  /// The constants from outside the function that go into the grid, the block
  /// and the shared memory's size, by name.
  std::map<std::string, std::string> Sizes;
  bool ChecksGpuFirst = false;
};

struct MemberLayout {
  std::string Name, Type;
  /// In bits.
  uint64_t Offset = 0, Size = 0;
  Location Where;
};

struct Layout {
  Location Where;
  /// In bytes.
  uint64_t Size = 0, Alignment = 0;
  std::vector<MemberLayout> Members;
  /// How the host hands it to the device, if it does.
  std::optional<Note> Crossing;
};

struct PassFacts {
  /// The targets that the pass stands for.
  ArchSet Archs;
  bool ForHost = false;
  /// The files and lines where the parser lost code.
  std::set<std::pair<std::string, unsigned>> LostLines;
  /// The code turns these targets down, so that nothing else is known.
  bool Refused = false;

  std::vector<Requirement> Requirements;
  std::vector<Absence> Absences;
  std::vector<KernelFacts> Kernels;
  /// The names of the kernel templates, instantiated or not.
  std::set<std::string> KernelTemplates;
  std::vector<LaunchFacts> Launches;
  /// Of the user's types that kernels' parameters and device variables hold.
  std::map<std::string, Layout> Layouts;
};

// Each fills in its own part.
void recordRequirements(Pass &P, PassFacts &Facts);
void recordKernels(Pass &P, PassFacts &Facts);
void recordLaunches(Pass &P, PassFacts &Facts);
void recordLayouts(Pass &P, PassFacts &Facts);

} // namespace cudalint
