// archs: 80
int seed();
struct Member { Member() {} };
struct Holder { Member member; };
struct Token { int id; ~Token() {} };
struct Base { __device__ virtual int run() { return seed(); } }; // expect: cuda-device-host-only 80
struct Derived : Base {};
__device__ int with_default(int x = seed()) { return x; }
__device__ void consume(Token) {}
__global__ void implicit(int* p, Token* token, Base** base, void** address) {
  Holder holder; // expect: cuda-device-host-only 80
  *p = with_default(); // expect: cuda-device-host-only 80
  consume(*token); // expect: cuda-device-host-only 80
  *base = new Base;
  *address = dynamic_cast<Derived*>(base[1]); // expect: cuda-device-host-only 80
  *address = (void*)&seed; // expect: cuda-device-host-only 80
}
