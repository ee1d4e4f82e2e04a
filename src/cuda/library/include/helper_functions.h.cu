// All the helpers of NVIDIA's samples but helper_cuda.h, and the standard headers that those count on it for.
#include <assert.h>
#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include <helper_image.h>
#include <helper_string.h>
#include <helper_timer.h>
