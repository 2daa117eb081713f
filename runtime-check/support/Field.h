// Reads JSON that a user wrote, so that each complaint names its field:
// "spec.json: kernels[0].block: expected a whole number from 1 to 1024".
#pragma once

#include "toolkit/Arch.h"

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cudalint::runtime {

class Field {
public:
  /// The top of a document, which must be an object with a `version` of 1 or \p
  /// Newest.
  static Field parseVersioned(const std::string &Text, const std::string &File,
                              int Newest = 1);

  [[noreturn]] void refuse(const std::string &Complaint) const;

  bool isNull() const;
  bool isNumber() const;
  bool isText() const;
  bool isList() const;
  bool isObject() const;

  /// Refuses an object with any other key, since that is a misspelling.
  void allowOnly(const std::vector<std::string> &Keys) const;
  /// Whether this is an object with that key.
  bool has(const std::string &Key) const;
  std::optional<Field> find(const std::string &Key) const;
  Field operator[](const std::string &Key) const;
  std::vector<Field> items() const;

  std::string text() const;
  std::vector<std::string> texts() const;
  /// The index in \p Choices of this field's text.
  size_t choice(const std::vector<std::string> &Choices) const;
  /// Holds every 64-bit integer exactly. true and false count as 1 and 0.
  long double number() const;
  uint64_t whole(uint64_t Least, uint64_t Most) const;
  Arch arch() const;
  /// One to three sizes, of a grid or a block.
  std::array<unsigned, 3> extent(std::array<unsigned, 3> Most = {~0U, ~0U,
                                                                 ~0U}) const;

private:
  Field below(const nlohmann::json &Part, const std::string &Name) const;

  std::shared_ptr<const nlohmann::json> Value;
  std::string File, Path;
};

} // namespace cudalint::runtime
