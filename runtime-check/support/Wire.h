// Packs a child's request and reply. Both ends are the same program, so the
// format is memory's own, and large buffers cost one copy.
//
// A struct that holds strings or vectors lists its members in `fields()`.
#pragma once

#include "runtime-check/support/Refusal.h"

#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace cudalint::runtime {
namespace wire {

template <class T, class Copier> void transfer(T &Value, Copier &Copy) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    Copy(&Value, sizeof Value);
  } else if constexpr (requires { Value.fields(); }) {
    std::apply([&](auto &...Members) { (transfer(Members, Copy), ...); },
               Value.fields());
  } else {
    size_t Size = Value.size();
    Copy(&Size, sizeof Size);
    Value.resize(Size);
    if constexpr (std::is_same_v<T, std::string>)
      Copy(Value.data(), Size);
    else
      for (auto &Item : Value)
        transfer(Item, Copy);
  }
}

} // namespace wire

template <class T> std::string pack(T Value) {
  std::string Bytes;
  auto Append = [&](const void *Data, size_t Size) {
    Bytes.append(static_cast<const char *>(Data), Size);
  };
  wire::transfer(Value, Append);
  return Bytes;
}

template <class T> T unpack(std::string_view Bytes) {
  T Value;
  auto Take = [&](void *Data, size_t Size) {
    if (Size > Bytes.size())
      throw Refusal("a child process's message is cut short");
    std::memcpy(Data, Bytes.data(), Size);
    Bytes.remove_prefix(Size);
  };
  wire::transfer(Value, Take);
  return Value;
}

} // namespace cudalint::runtime
