// archs: 80
int seed();
struct Member { Member() {} };
struct Holder { Member member; };
struct Token { int id; ~Token() {} };
struct Base { __device__ virtual int run() { return seed(); } }; // expect: cuda-device-host-only 80
// CHECK-MESSAGES: [[@LINE-1]]:53: error: 'Base::run' calls the host function 'seed', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
// CHECK-MESSAGES: [[@LINE+16]]:15: note: kernel 'implicit' calls 'Base::run' here
// CHECK-MESSAGES: [[@LINE-7]]:5: note: 'seed' is declared here, without __device__
struct Derived : Base {};
__device__ int with_default(int x = seed()) { return x; }
__device__ void consume(Token) {}
__global__ void implicit(int* p, Token* token, Base** base, void** address) {
  Holder holder; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:10: error: 'Holder::Holder' calls the host function 'Member::Member', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-2]]:10: note: kernel 'implicit' calls 'Holder::Holder' here
  // CHECK-MESSAGES: [[@LINE-14]]:17: note: 'Member::Member' is declared here, without __device__
  *p = with_default(); // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:8: error: 'implicit' calls the host function 'seed', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-18]]:5: note: 'seed' is declared here, without __device__
  consume(*token); // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:11: error: 'implicit' calls the host function 'Token::~Token', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-18]]:24: note: 'Token::~Token' is declared here, without __device__
  *base = new Base;
  *address = dynamic_cast<Derived*>(base[1]); // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:14: error: 'implicit' uses 'dynamic_cast', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  *address = (void*)&seed; // expect: cuda-device-host-only 80
  // CHECK-MESSAGES: [[@LINE-1]]:22: error: 'implicit' takes the address of the host function 'seed', which device code cannot do; this breaks the build for sm_80 [cuda-device-host-only]
  // CHECK-MESSAGES: [[@LINE-27]]:5: note: 'seed' is declared here, without __device__
}
