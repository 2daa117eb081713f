// A file that the client has open, and what is known of it.
#pragma once

#include "tool/server/Job.h"

namespace cudalint {

struct Document {
  /// As the client spells it.
  std::string Uri;
  int64_t Version = 0;
  FileSystem::Text Text;
  /// Where the last edit began.
  size_t Cursor = std::string::npos;
  /// Of the last whole run, and the findings of a later one so far.
  Results Known;

  /// Whether a run has yet to start on the present texts.
  bool IsDirty = true;
  std::optional<Job> Work;
  /// The unit that Work began with.
  Unit Built;
  /// The files that it rests on.
  std::set<std::string> Watched;

  /// Moves what is known along with its lines, and drops what was on those that
  /// changed.
  void change(FileSystem::Text New);
  /// While \p New is not whole, earlier findings stay for the other targets, so
  /// that they do not flicker.
  void update(Results New);
};

} // namespace cudalint
