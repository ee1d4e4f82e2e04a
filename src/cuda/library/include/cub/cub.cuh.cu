// Every header of CUB's stands for this one.
#include <cub/collectives.cuh>
#include <cub/device.cuh>
#include <stdio.h>

#define CUB_VERSION 200001
#define CubDebug(error) (error)
#define CubDebugExit(error) if (error) exit(1)
