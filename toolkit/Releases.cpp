#include "toolkit/Releases.h"

#include <algorithm>
#include <iterator>

namespace cudalint {
namespace {

constexpr auto A = Arch::Variant::Specific;
constexpr auto F = Arch::Variant::Family;
constexpr std::optional<Version> Current;

constexpr ArchSupport Archs[] = {
    {{20}, {3, 0}, Version{9, 0}, {2, 0}},
    {{30}, {4, 2}, Version{11, 0}, {3, 0}},
    {{32}, {6, 0}, Version{11, 0}, {4, 0}},
    {{35}, {5, 0}, Version{12, 0}, {3, 1}},
    {{37}, {6, 5}, Version{12, 0}, {4, 1}},
    {{50}, {6, 0}, Version{13, 0}, {4, 0}},
    {{52}, {6, 5}, Version{13, 0}, {4, 1}},
    {{53}, {7, 0}, Version{13, 0}, {4, 2}},
    {{60}, {8, 0}, Version{13, 0}, {5, 0}},
    {{61}, {8, 0}, Version{13, 0}, {5, 0}},
    {{62}, {8, 0}, Version{13, 0}, {5, 0}},
    {{70}, {9, 0}, Version{13, 0}, {6, 0}},
    {{72}, {9, 1}, Version{13, 0}, {6, 1}},
    {{75}, {10, 0}, Current, {6, 3}},
    {{80}, {11, 0}, Current, {7, 0}},
    {{86}, {11, 1}, Current, {7, 1}},
    {{87}, {11, 4}, Current, {7, 4}},
    {{88}, {13, 0}, Current, {7, 3}},
    {{89}, {11, 8}, Current, {7, 8}},
    {{90}, {11, 8}, Current, {7, 8}},
    {{90, A}, {12, 0}, Current, {8, 0}},
    {{100}, {12, 8}, Current, {8, 6}},
    {{100, A}, {12, 8}, Current, {8, 6}},
    {{100, F}, {12, 9}, Current, {8, 8}},
    {{101}, {12, 8}, Version{13, 0}, {8, 6}},
    {{101, A}, {12, 8}, Version{13, 0}, {8, 6}},
    {{101, F}, {12, 9}, Version{13, 0}, {8, 8}},
    {{103}, {12, 9}, Current, {8, 8}},
    {{103, A}, {12, 9}, Current, {8, 8}},
    {{103, F}, {12, 9}, Current, {8, 8}},
    {{107}, {13, 4}, Current, {9, 4}},
    {{107, A}, {13, 4}, Current, {9, 4}},
    {{107, F}, {13, 4}, Current, {9, 4}},
    {{110}, {13, 0}, Current, {9, 0}},
    {{110, A}, {13, 0}, Current, {9, 0}},
    {{110, F}, {13, 0}, Current, {9, 0}},
    {{120}, {12, 8}, Current, {8, 7}},
    {{120, A}, {12, 8}, Current, {8, 7}},
    {{120, F}, {12, 9}, Current, {8, 8}},
    {{121}, {12, 9}, Current, {8, 8}},
    {{121, A}, {12, 9}, Current, {8, 8}},
    {{121, F}, {12, 9}, Current, {8, 8}},
};

struct Release {
  Version Cuda;
  Version Ptx;
  /// False for a release that exists only as a driver.
  bool HasToolkit = true;
};

constexpr Release Releases[] = {
    {{7, 0}, {4, 2}},  {{7, 5}, {4, 3}},         {{8, 0}, {5, 0}},
    {{9, 0}, {6, 0}},  {{9, 1}, {6, 1}},         {{9, 2}, {6, 2}},
    {{10, 0}, {6, 3}}, {{10, 1}, {6, 4}},        {{10, 2}, {6, 5}},
    {{11, 0}, {7, 0}}, {{11, 1}, {7, 1}},        {{11, 2}, {7, 2}},
    {{11, 3}, {7, 3}}, {{11, 4}, {7, 4}},        {{11, 5}, {7, 5}},
    {{11, 6}, {7, 6}}, {{11, 7}, {7, 7}},        {{11, 8}, {7, 8}},
    {{12, 0}, {8, 0}}, {{12, 1}, {8, 1}},        {{12, 2}, {8, 2}},
    {{12, 3}, {8, 3}}, {{12, 4}, {8, 4}},        {{12, 5}, {8, 5}},
    {{12, 6}, {8, 5}}, {{12, 7}, {8, 6}, false}, {{12, 8}, {8, 7}},
    {{12, 9}, {8, 8}}, {{13, 0}, {9, 0}},        {{13, 1}, {9, 1}},
    {{13, 2}, {9, 2}}, {{13, 3}, {9, 3}},        {{13, 4}, {9, 4}},
    {{13, 5}, {9, 5}},
};

} // namespace

const ArchSupport *findArchSupport(Arch Target) {
  for (const ArchSupport &Row : Archs)
    if (Row.Target == Target)
      return &Row;
  return nullptr;
}

bool isPtxTarget(Arch Target) {
  constexpr Arch OnlyInPtx[] = {{10}, {11}, {12}, {13}, {21}, {82}};
  return isKnownArch(Target) || std::ranges::count(OnlyInPtx, Target) > 0;
}

ArchSet archsOfRelease(Version Cuda) {
  ArchSet Targets;
  for (const ArchSupport &Row : Archs)
    if (Row.Since <= Cuda && (!Row.RemovedIn || Cuda < *Row.RemovedIn))
      Targets.insert(Row.Target);
  return Targets;
}

Version newestKnownRelease() { return std::rbegin(Releases)->Cuda; }

Version ptxOfRelease(Version Cuda) {
  Version Ptx = Releases[0].Ptx;
  for (const Release &Row : Releases)
    if (Row.Cuda <= Cuda)
      Ptx = Row.Ptx;
  return Ptx;
}

std::optional<Version> firstReleaseWithPtx(Version Ptx) {
  for (const Release &Row : Releases)
    if (Row.HasToolkit && Row.Ptx >= Ptx)
      return Row.Cuda;
  return std::nullopt;
}

std::optional<Version> firstDriverWithPtx(Version Ptx) {
  for (const Release &Row : Releases)
    if (Row.Ptx >= Ptx)
      return Row.Cuda;
  return std::nullopt;
}

Version toolkitForDriver(Version Cuda) {
  for (size_t I = 1; I < std::size(Releases); ++I)
    if (Releases[I].Cuda == Cuda && !Releases[I].HasToolkit)
      return Releases[I - 1].Cuda;
  return Cuda;
}

} // namespace cudalint
