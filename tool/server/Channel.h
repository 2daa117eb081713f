// A socket between the server and one of its processes, for whole messages.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <utility>

namespace cudalint {

class Channel {
public:
  Channel() = default;
  Channel(Channel &&Other) noexcept { *this = std::move(Other); }
  Channel &operator=(Channel &&Other) noexcept;
  ~Channel();

  /// Both ends of a new one.
  static std::pair<Channel, Channel> open();

  /// -1 if it is closed.
  int descriptor() const { return Socket; }
  bool isOpen() const { return Socket >= 0; }

  /// Returns false if the other end is closed.
  bool send(llvm::StringRef Message) const;
  /// Waits for some bytes, and returns false at the end.
  bool read();
  /// The next message that has been read in full.
  std::optional<std::string> take();

  /// These hand a channel to the other process. One that is closed ends them.
  void sendChannel(const Channel &Sent) const;
  Channel receiveChannel() const;

private:
  explicit Channel(int Socket) : Socket(Socket) {}

  int Socket = -1;
  std::string Received;
};

} // namespace cudalint
