#include "support/Files.h"
#include "support/Printable.h"
#include "support/Process.h"
#include "support/Signals.h"

#include <gtest/gtest.h>

#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;
using namespace std::literals;

namespace cudalint {
namespace {

TEST(Printable, KeepsUtf8AndReadsTheRestAsLatin1) {
  for (std::string Valid :
       {"a", "\xC2\x80", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xF4\x8F\xBF\xBF"})
    EXPECT_EQ(toUtf8(Valid), Valid);
  EXPECT_EQ(toUtf8("caf\xE9 au lait"), "café au lait");
  // Cut short, too long for its value, a surrogate, and beyond Unicode.
  for (std::string Invalid : {"\xE2\x82", "\xC1\xBF", "\xE0\x9F\xBF",
                              "\xED\xA0\x80", "\xF4\x90\x80\x80"})
    EXPECT_EQ(toUtf8(Invalid).size(), 2 * Invalid.size());
}

TEST(Printable, EscapesControlCharacters) {
  EXPECT_EQ(toPrintable("\t\x1B[K\r\n\x7F"), "\t\\x1b[K\\x0d\\x0a\\x7f");
  EXPECT_EQ(toPrintableLines("\t\x1B[K\r\n"), "\t\\x1b[K\n");
}

TEST(Files, TextHasNoMarkAndIsNeverUtf16) {
  EXPECT_EQ(toText("\xEF\xBB\xBFint", "a.cu"), "int");
  EXPECT_THROW(toText("\xFF\xFEi\0"s, "a.cu"), Refusal);
  EXPECT_THROW(toText("i\0n\0"s, "a.cu"), Refusal);
}

TEST(Files, ReadsRegularFilesUpToTheLimit) {
  TemporaryFolder Folder;
  std::string Bytes(MiB, 'x');
  saveBytes(Folder / "file", Bytes);
  EXPECT_EQ(loadBytes(Folder / "file", MiB), Bytes);
  EXPECT_THROW(loadBytes(Folder / "file", MiB - 1), Refusal);
  ASSERT_EQ(mkfifo((Folder / "pipe").c_str(), 0600), 0);
  for (const char *Name : {"pipe", ".", "missing"})
    EXPECT_EQ(readFile(Folder / Name), std::nullopt) << Name;
  // Its size is given as 0.
  EXPECT_TRUE(loadBytes("/proc/self/status").starts_with("Name:"));
}

TEST(Files, ReplacingKeepsLinksAndPermissions) {
  TemporaryFolder Folder;
  saveAtomically(Folder / "file", "old");
  fs::permissions(Folder / "file", fs::perms::owner_all);
  fs::create_symlink("file", Folder / "link");
  saveAtomically(Folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(Folder / "link"));
  EXPECT_EQ(fs::status(Folder / "file").permissions(), fs::perms::owner_all);

  fs::permissions(Folder / "file", fs::perms::owner_read);
  EXPECT_THROW(saveAtomically(Folder / "file", "newer"), Refusal);
  EXPECT_EQ(loadBytes(Folder / "file"), "new");
}

TEST(Files, AFailedReplacementLeavesNoDraft) {
  TemporaryFolder Folder;
  fs::create_directory(Folder / "folder");
  EXPECT_THROW(saveAtomically(Folder / "folder", "text"), Refusal);
  EXPECT_EQ(std::distance(fs::directory_iterator(Folder.path()), {}), 1);
}

/// Stands in for the handler of a program that has the linter as a library.
class Signals : public testing::Test {
protected:
  void SetUp() override {
    Delivered = 0;
    Outer = std::signal(SIGHUP, [](int Signal) { Delivered = Signal; });
  }
  void TearDown() override { std::signal(SIGHUP, Outer); }

  static inline volatile sig_atomic_t Delivered;
  void (*Outer)(int) = nullptr;
};

TEST_F(Signals, WaitForTheEndOfTheOutermostDeferral) {
  {
    DeferInterrupts Outermost;
    {
      DeferInterrupts Inner;
      std::raise(SIGHUP);
    }
    EXPECT_TRUE(Delivered == 0);
    EXPECT_THROW(stopIfInterrupted(), Interrupted);
  }
  EXPECT_TRUE(Delivered == SIGHUP);
  EXPECT_FALSE(isInterrupted());
}

TEST_F(Signals, StayIgnored) {
  std::signal(SIGHUP, SIG_IGN);
  DeferInterrupts Deferred;
  std::raise(SIGHUP);
  EXPECT_FALSE(isInterrupted());
}

TEST_F(Signals, DoNotInterruptAForkedWorker) {
  DeferInterrupts Deferred;
  std::raise(SIGHUP);
  EXPECT_EXIT(_exit(isInterrupted()), testing::ExitedWithCode(0), "");
}

TEST_F(Signals, StopARunningProgram) {
  DeferInterrupts Deferred;
  auto Start = std::chrono::steady_clock::now();
  EXPECT_THROW(run({{"sh", "-c", "kill -HUP $PPID; sleep 60"}, 60s}),
               Interrupted);
  EXPECT_LT(std::chrono::steady_clock::now() - Start, 30s);
}

} // namespace
} // namespace cudalint
