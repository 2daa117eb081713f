// archs: 80
// The call is found too, although its argument is broken.
texture<float, 2> image; // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:1: error: 'texture' was removed in CUDA 12.0 [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:1: note: use a texture or surface object, from cudaCreateTextureObject or cudaCreateSurfaceObject
void bind(cudaArray *pixels) { cudaBindTextureToArray(image, pixels); } // expect: cuda-toolkit-api -
// CHECK-MESSAGES: [[@LINE-1]]:32: error: 'cudaBindTextureToArray' was removed in CUDA 12.0 [cuda-toolkit-api]
// CHECK-MESSAGES: [[@LINE-2]]:32: note: use a texture or surface object, from cudaCreateTextureObject or cudaCreateSurfaceObject
