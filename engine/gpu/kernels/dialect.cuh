// The few words in which CUDA and OpenCL C differ. The other kernel files are C that both accept.

#ifdef __CUDACC__

typedef unsigned int u32;
typedef unsigned long long u64;

#define KERNEL extern "C" __global__ void
#define INLINED static __device__ __forceinline__
#define MAYBE_INLINED __device__
// Not static: nvcc would put a hash of the source path in the name, and so in the code hash.
#define CALLED __device__ __noinline__
#define WHOLE_OPERATION INLINED
#define CONSTANT static __constant__ const
#define GLOBAL
#define SHARED
// The host sizes the block's shared memory, which a kernel knows as `shared_words`.
extern __shared__ u32 shared_words[];
#define AND_SHARED_WORDS

#define THREAD_IN_BLOCK threadIdx.x
#define BLOCK_INDEX blockIdx.x
#define BLOCK_SIZE blockDim.x
#define BARRIER() __syncthreads()
// Stops the front end from turning a branch into selects.
#define KEEP_BRANCH() asm volatile("")

#else

typedef uint u32;
typedef ulong u64;

#define KERNEL __kernel void
#define INLINED static inline __attribute__((always_inline))
#define MAYBE_INLINED static
#define CALLED static __attribute__((noinline))
// For a ladder without barriers. One call costs nothing beside it, and halves the time PoCL takes to compile.
#define WHOLE_OPERATION CALLED
#define CONSTANT __constant
#define GLOBAL __global
#define SHARED __local
#define AND_SHARED_WORDS , __local u32* shared_words

#define THREAD_IN_BLOCK ((u32)get_local_id(0))
#define BLOCK_INDEX ((u32)get_group_id(0))
#define BLOCK_SIZE ((u32)get_local_size(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define KEEP_BRANCH()     \
  volatile u32 taken = 1; \
  (void)taken

#endif

#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
