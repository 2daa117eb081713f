#include "analysis/symbolic/SharedMap.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

using namespace cudalint::symbolic;

namespace {

using Map = SharedMap<char, int>;
using Plain = std::map<const char *, int>;

const char Objects[300] = {};

Plain entriesOf(const Map &All, const Map &Except = {}) {
  Plain Found;
  All.forEachUnshared(Except, [&](const char *Key, int Content) {
    EXPECT_TRUE(Found.emplace(Key, Content).second);
  });
  return Found;
}

TEST(SharedMap, ActsAsAMapWhoseCopiesAreIndependent) {
  std::mt19937 Random(1);
  std::pair<Map, Plain> Copies[4];
  for (int Step = 0; Step < 5000; ++Step) {
    auto &[Shared, Model] = Copies[Random() % 4];
    const char *Key = &Objects[Random() % std::size(Objects)];
    if (Step % 100 == 0) {
      std::tie(Shared, Model) = Copies[Random() % 4];
    } else if (Random() % 3 == 0) {
      Shared.erase(Key);
      Model.erase(Key);
    } else {
      Shared.set(Key, Model[Key] = Step);
    }
    ASSERT_EQ(Shared.contains(Key), Model.contains(Key));
    ASSERT_EQ(Shared.size(), Model.size());
  }
  for (const auto &[Shared, Model] : Copies)
    EXPECT_EQ(entriesOf(Shared), Model);
}

TEST(SharedMap, VisitsOnlyWhatACopyHasChanged) {
  Map First;
  for (const char &Object : Objects)
    First.set(&Object, 1);
  Map Second = First;
  Second.set(&Objects[7], 2);
  Second.erase(&Objects[9]);
  EXPECT_EQ(entriesOf(Second, First), (Plain{{&Objects[7], 2}}));
  EXPECT_EQ(entriesOf(First, Second),
            (Plain{{&Objects[7], 1}, {&Objects[9], 1}}));
}

} // namespace
