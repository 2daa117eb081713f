// The table of releases against real tools: the installed toolkit's, and those
// that scripts/install-cuda-releases has put in the build.

#include "runtime-check/cuda/Nvrtc.h"
#include "runtime-check/doctor/Ask.h"
#include "support/Files.h"
#include "support/Process.h"
#include "toolkit/PtxHeader.h"
#include "toolkit/Ptxas.h"
#include "toolkit/PythonEnvironment.h"
#include "toolkit/Releases.h"

#include <gtest/gtest.h>

namespace fs = std::filesystem;

namespace cudalint::runtime {
namespace {

std::string complaintAbout(const fs::path &Ptxas, const std::string &Text,
                           Arch Target) {
  TemporaryFolder Folder;
  saveBytes(Folder / "a.ptx", Text);
  return run({{Ptxas, "-arch=" + Target.name(), Folder / "a.ptx", "-o",
               Folder / "a.cubin"}})
      .Errors;
}

Version previousIsa(Version Isa) {
  Version Previous{2, 3};
  for (int Major = 7; Major <= newestKnownRelease().Major; ++Major)
    for (int Minor = 0; Minor <= 9; ++Minor)
      if (Version Known = ptxOfRelease({Major, Minor}); Known < Isa)
        Previous = Known;
  return Previous;
}

void checkPtxas(const fs::path &Ptxas, Version Release) {
  ArchSet Archs = archsInHelp(run({{Ptxas, "--help"}}).Output);
  ASSERT_EQ(archNames(Archs), archNames(archsOfRelease(Release)));
  EXPECT_EQ(newestPtxIn(complaintAbout(Ptxas, PtxFromTheFuture, {75})),
            ptxOfRelease(Release));
  for (Arch Target : Archs) {
    auto Complaint = [&](Version Isa) {
      return complaintAbout(Ptxas,
                            ".version " + Isa.str() + "\n.target " +
                                Target.name() +
                                "\n.address_size 64\n.entry k() { ret; }\n",
                            Target);
    };
    Version Least = findArchSupport(Target)->MinPtx;
    EXPECT_EQ(Complaint(Least), "") << Target.name();
    EXPECT_NE(Complaint(previousIsa(Least)).find("does not support"),
              std::string::npos)
        << Target.name();
  }
}

void checkNvrtc(const fs::path &File, Version Release) {
  Nvrtc Library = Nvrtc::open(File);
  ArchSet Plain = archsOfRelease(Release);
  std::erase_if(Plain, [](Arch Target) { return !Target.isPlain(); });
  EXPECT_EQ(Library.version(), Release);
  EXPECT_EQ(archNames(Library.archs()), archNames(Plain));
  EXPECT_EQ(parsePtxHeader(Library.compile({"a.cu", TestKernel}).Ptx).Isa,
            ptxOfRelease(Release));
}

TEST(ReleaseTable, AgreesWithTheInstalledToolkit) {
  std::optional<Toolkit> Kit = findToolkit({});
  if (!Kit || Kit->Ptxas.empty() || Kit->Release > newestKnownRelease())
    GTEST_SKIP() << "no ptxas of a release in the table";
  checkPtxas(Kit->Ptxas, Kit->Release);
  for (int Number = 10; Number < 88 && Kit->Release >= Version{11, 8};
       ++Number) {
    std::string Text = ".version 7.8\n.target " + Arch{Number}.name() + "\n";
    EXPECT_EQ(
        complaintAbout(Kit->Ptxas, Text, {90}).find("Unsupported .target") ==
            std::string::npos,
        isPtxTarget({Number}))
        << Number;
  }
  if (fs::path Library = findLibrary(*Kit, "nvrtc"); !Library.empty())
    checkNvrtc(Library, Kit->Release);
}

TEST(ReleaseTable, AgreesWithOtherReleases) {
  std::vector<fs::path> Folders = entriesNamed(CUDALINT_RELEASES, "");
  if (Folders.empty())
    GTEST_SKIP() << "run scripts/install-cuda-releases";
  for (const fs::path &Folder : Folders) {
    SCOPED_TRACE(Folder);
    Version Release = Version::parse(Folder.filename().string()).value();
    auto Wheel = [&](const std::string &Name) {
      return Folder / "nvidia" /
             (Release.Major < 13 ? Name : "cu" + std::to_string(Release.Major));
    };
    checkPtxas(Wheel("cuda_nvcc") / "bin/ptxas", Release);
    checkNvrtc(entriesNamed(Wheel("cuda_nvrtc") / "lib", "libnvrtc.so").at(0),
               Release);
  }
}

TEST(Ptxas, NamesTheTargetsThatLackAnInstruction) {
  std::optional<Toolkit> Kit = findToolkit({});
  if (!Kit || Kit->Ptxas.empty() || !Kit->archs().contains({75}))
    GTEST_SKIP() << "no ptxas that has sm_75";
  auto Verdicts = askPtxas(*Kit, {{.Body = "cp.async.wait_all;"}});
  ASSERT_TRUE(Verdicts);
  EXPECT_TRUE(Verdicts->at(0).contains({75}));
  EXPECT_FALSE(Verdicts->at(0).contains({80}));
}

TEST(ReleaseTable, GivesWayToAToolkitThatItWasNotTestedWith) {
  TemporaryFolder Folder;
  saveBytes(Folder / "nvcc", "#!/bin/sh\necho \"'sm_80','sm_140a'\"\n");
  fs::permissions(Folder / "nvcc", fs::perms::owner_all);
  Toolkit Kit{.Release = NewestTestedRelease, .Nvcc = Folder / "nvcc"};
  EXPECT_EQ(Kit.archs(), archsOfRelease(Kit.Release));
  ++Kit.Release.Minor;
  EXPECT_EQ(describeArchs(Kit.archs()), "sm_80 and sm_140a");
  Kit.Nvcc = Folder / "missing";
  EXPECT_EQ(Kit.archs(), archsOfRelease(Kit.Release));
}

} // namespace
} // namespace cudalint::runtime
