#include "tool/server/Channel.h"

#include "support/Encoding.h"

#include <sys/socket.h>
#include <system_error>
#include <unistd.h>

namespace cudalint {

Channel &Channel::operator=(Channel &&Other) noexcept {
  std::swap(Socket, Other.Socket);
  std::swap(Received, Other.Received);
  return *this;
}

Channel::~Channel() {
  if (isOpen())
    close(Socket);
}

std::pair<Channel, Channel> Channel::open() {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    throw std::system_error(errno, std::generic_category(),
                            "cannot start a worker");
  return {Channel(Ends[0]), Channel(Ends[1])};
}

bool Channel::send(llvm::StringRef Message) const {
  std::string Bytes = encode(Message.size()) + Message.str();
  for (llvm::StringRef Left = Bytes; !Left.empty();) {
    ssize_t Count = ::send(Socket, Left.data(), Left.size(), MSG_NOSIGNAL);
    if (Count <= 0)
      return false;
    Left = Left.drop_front(Count);
  }
  return true;
}

bool Channel::read() {
  char Buffer[65536];
  ssize_t Count = ::read(Socket, Buffer, sizeof Buffer);
  Received.append(Buffer, std::max<ssize_t>(Count, 0));
  return Count > 0;
}

std::optional<std::string> Channel::take() {
  std::string_view Rest = Received;
  std::string Message;
  if (!encoding::read(Rest, Message))
    return std::nullopt;
  Received.erase(0, Received.size() - Rest.size());
  return Message;
}

namespace {

/// A message of one byte, with room for a descriptor.
struct Envelope : msghdr {
  Envelope() : msghdr{} {
    msg_iov = &Data;
    msg_iovlen = 1;
    msg_control = Room;
    msg_controllen = sizeof Room;
  }

  char Byte = 0;
  iovec Data{&Byte, 1};
  alignas(cmsghdr) char Room[CMSG_SPACE(sizeof(int))] = {};
};

} // namespace

void Channel::sendChannel(const Channel &Sent) const {
  Envelope Message;
  cmsghdr *Header = CMSG_FIRSTHDR(&Message);
  Header->cmsg_len = CMSG_LEN(sizeof(int));
  Header->cmsg_level = SOL_SOCKET;
  Header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(Header), &Sent.Socket, sizeof(int));
  sendmsg(Socket, &Message, MSG_NOSIGNAL);
}

Channel Channel::receiveChannel() const {
  Envelope Message;
  int Sent = -1;
  if (recvmsg(Socket, &Message, MSG_CMSG_CLOEXEC) > 0)
    if (cmsghdr *Header = CMSG_FIRSTHDR(&Message))
      std::memcpy(&Sent, CMSG_DATA(Header), sizeof(int));
  return Channel(Sent);
}

} // namespace cudalint
