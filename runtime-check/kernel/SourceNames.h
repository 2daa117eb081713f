// The names that compiling loses, read from the source's tokens. They label
// results and steer guesses; no failure rests on them.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace cudalint::runtime {

class SourceNames {
public:
  explicit SourceNames(std::string_view Text);

  /// The names in the list of \p Count parameters that follows \p Function
  /// nearest to \p Line, "" for an unnamed one. Empty if there is no such list.
  std::vector<std::string> parameters(const std::string &Function, int Line,
                                      size_t Count) const;

  /// The functions that are declared `__global__`.
  std::set<std::string> kernels() const;

private:
  struct Token {
    std::string Text;
    int Line;
  };

  std::vector<std::string> readList(size_t Open) const;

  std::vector<Token> Tokens;
};

} // namespace cudalint::runtime
