#include "analysis/toolkit/ApiTable.h"

#include "checks/toolkit/Replacements.h"

#include <gtest/gtest.h>

namespace cudalint {
namespace {

TEST(ApiTable, SupportsFromTheInstalledReleaseOn) {
  const ApiTable &Table = ApiTable::get();
  const std::string Newest = Table.releases().back().str();
  auto Supported = [&](std::optional<Version> Min, std::optional<Version> Max) {
    return Table.describe(Table.supported(Min, Max, {12, 4}));
  };
  EXPECT_EQ(Supported({}, {}), "CUDA 12.4 to " + Newest);
  EXPECT_EQ(Supported(Version{11, 0}, Version{12, 7}), "CUDA 11.8 to 12.6");
  EXPECT_EQ(Supported({}, Version{12, 1}), "CUDA 12.1");
  EXPECT_EQ(Supported(Version{99, 0}, {}), "CUDA " + Newest);
}

TEST(ApiTable, HasEachChangeThatAReplacementIsFor) {
  const ApiTable &Table = ApiTable::get();
  const ReleaseMask Newest = Table.nearest({99, 0});
  for (const Replacement &With : allReplacements()) {
    SCOPED_TRACE(With.Key.str());
    const ApiEntry *Old = Table.find(With.Key);
    EXPECT_TRUE(Old && (Old->mayFailIn() & Newest));
    const ApiEntry *New = Table.find(With.New.ltrim(':').split('<').first);
    EXPECT_TRUE(!New || (New->In & Newest));
  }
}

TEST(ApiTable, HasEachNewParameterWhereItsReplacementPutsIt) {
  const ApiTable &Table = ApiTable::get();
  for (const Replacement &With : allReplacements()) {
    if (With.How != Replacement::NullArgument &&
        With.How != Replacement::Location)
      continue;
    SCOPED_TRACE(With.Key.str());
    llvm::StringRef Letters = With.How == Replacement::Location ? "r" : "RQ";
    EXPECT_TRUE(llvm::any_of(Table.find(With.Key)->Shapes, [&](auto Form) {
      std::string Shape = Form.first.drop_front().str();
      std::erase(Shape, '|');
      return (Form.second & Table.nearest({13, 0})) &&
             Letters.contains(Shape[With.Index]);
    }));
  }
}

} // namespace
} // namespace cudalint
