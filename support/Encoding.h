// Plain data as bytes, for workers, child processes, cache entries and cache
// keys. Only the same build reads them back, so the format has no version.
#pragma once

#include <chrono>
#include <cstring>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>

/// Makes a struct encodable. It stops compiling when the struct gains a member,
/// so that none is left out of a cache key.
#define CUDALINT_FIELDS(Type, ...)                                             \
  inline auto fieldsOf(Type &Whole) { /* NOLINT(bugprone-macro-parentheses) */ \
    auto &[__VA_ARGS__] = Whole;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }

namespace cudalint {
namespace encoding {

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                 std::is_same_v<T, std::chrono::milliseconds>;
template <class T>
concept Optional = requires(T Value) { Value.has_value(); };
template <class T>
concept Tuple = requires { std::tuple_size<T>::value; };
template <class T>
concept Map = requires { typename T::mapped_type; };
template <class T>
concept Flat =
    std::ranges::contiguous_range<T> && Scalar<std::ranges::range_value_t<T>>;

template <class T> void write(std::string &Out, const T &Value) {
  if constexpr (Scalar<T>) {
    Out.append(reinterpret_cast<const char *>(&Value), sizeof Value);
  } else if constexpr (Optional<T>) {
    write(Out, Value.has_value());
    if (Value)
      write(Out, *Value);
  } else if constexpr (Tuple<T>) {
    std::apply([&](const auto &...Part) { (write(Out, Part), ...); }, Value);
  } else if constexpr (Flat<T>) {
    write(Out, std::size(Value));
    Out.append(reinterpret_cast<const char *>(std::data(Value)),
               std::size(Value) * sizeof *std::data(Value));
  } else if constexpr (std::ranges::sized_range<T>) {
    write(Out, std::size(Value));
    for (const auto &Element : Value)
      write(Out, Element);
  } else {
    write(Out, fieldsOf(const_cast<T &>(Value)));
  }
}

inline bool take(std::string_view &In, void *Into, size_t Size) {
  if (Size > In.size())
    return false;
  if (Size)
    std::memcpy(Into, In.data(), Size);
  In.remove_prefix(Size);
  return true;
}

template <class T> bool read(std::string_view &In, T &Value);

template <class T> bool readElements(std::string_view &In, T &Range) {
  size_t Count = 0;
  if (!read(In, Count) || Count > In.size())
    return false;
  if constexpr (Flat<T>) {
    Range.resize(Count);
    return take(In, Range.data(), Count * sizeof *Range.data());
  } else {
    auto Element = [] {
      if constexpr (Map<T>)
        return std::pair<typename T::key_type, typename T::mapped_type>();
      else
        return typename T::value_type();
    };
    for (; Count; --Count) {
      auto Next = Element();
      if (!read(In, Next))
        return false;
      Range.insert(Range.end(), std::move(Next));
    }
    return true;
  }
}

template <class T> bool read(std::string_view &In, T &Value) {
  if constexpr (Scalar<T>) {
    return take(In, &Value, sizeof Value);
  } else if constexpr (Optional<T>) {
    bool Present = false;
    return read(In, Present) && (!Present || read(In, Value.emplace()));
  } else if constexpr (Tuple<T>) {
    return std::apply([&](auto &...Part) { return (read(In, Part) && ...); },
                      Value);
  } else if constexpr (std::ranges::sized_range<T>) {
    return readElements(In, Value);
  } else {
    auto Fields = fieldsOf(Value);
    return read(In, Fields);
  }
}

} // namespace encoding

template <class... T> std::string encode(const T &...Values) {
  std::string Bytes;
  (encoding::write(Bytes, Values), ...);
  return Bytes;
}

/// Empty unless \p Bytes are exactly one T.
template <class T> std::optional<T> decode(std::string_view Bytes) {
  T Value{};
  if (!encoding::read(Bytes, Value) || !Bytes.empty())
    return std::nullopt;
  return Value;
}

} // namespace cudalint
