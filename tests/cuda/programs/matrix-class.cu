// A matrix with value semantics and operators, whose product is a kernel.
#include <algorithm>
#include <initializer_list>
#include <iostream>
#include <typeinfo>

template <typename T> __global__ void multiply(const T* a, const T* b, T* c, int inner) {
  T sum = 0;
  for (int k = 0; k < inner; k++) sum += a[threadIdx.y * inner + k] * b[k * blockDim.x + threadIdx.x];
  c[threadIdx.y * blockDim.x + threadIdx.x] = sum;
}

template <typename T> class Matrix {
 public:
  struct Shape {
    int rows, columns;
  };

  Matrix(int rows, int columns) : shape_{rows, columns} { cudaMallocManaged(&data, size() * sizeof(T)); }
  Matrix(std::initializer_list<std::initializer_list<T>> rows);
  Matrix(const Matrix& other) : Matrix(other.shape_.rows, other.shape_.columns) {
    std::copy(other.begin(), other.end(), data);
    copies++;
  }
  Matrix(Matrix&& other) noexcept : shape_(other.shape_), data(other.data) { other.data = nullptr; }
  Matrix& operator=(Matrix other) {
    std::swap(shape_, other.shape_);
    std::swap(data, other.data);
    return *this;
  }
  ~Matrix() { cudaFree(data); }

  Shape shape() const { return shape_; }
  int size() const { return shape_.rows * shape_.columns; }
  T* begin() const { return data; }
  T* end() const { return data + size(); }
  T& operator()(int row, int column) const { return data[row * shape_.columns + column]; }
  Matrix operator*(const Matrix& other) const;

  friend Matrix operator+(Matrix sum, const Matrix& other) {
    for (int i = 0; i < sum.size(); i++) sum.data[i] += other.data[i];
    return sum;
  }
  template <typename U> friend std::ostream& operator<<(std::ostream&, const Matrix<U>&);

  inline static int copies = 0;

 private:
  Shape shape_;
  T* data;
};

template <typename T>
Matrix<T>::Matrix(std::initializer_list<std::initializer_list<T>> rows) : Matrix(rows.size(), rows.begin()->size()) {
  T* next = data;
  for (const auto& row : rows) next = std::copy(row.begin(), row.end(), next);
}

template <typename T> Matrix<T> Matrix<T>::operator*(const Matrix& other) const {
  Matrix product(shape_.rows, other.shape_.columns);
  multiply<<<1, dim3(other.shape_.columns, shape_.rows)>>>((const T*)data, (const T*)other.data, product.data, shape_.columns);
  cudaDeviceSynchronize();
  return product;
}

template <typename U> std::ostream& operator<<(std::ostream& out, const Matrix<U>& matrix) {
  auto [rows, columns] = matrix.shape_;
  out << rows << " by " << columns << " of " << typeid(U).name() << ":";
  for (U entry : matrix) out << " " << entry;
  return out;
}

template <typename... Factors> auto productOf(const Factors&... factors) { return (... * factors); }

constexpr double operator""_percent(unsigned long long amount) { return amount / 100.0; }

int main() {
  Matrix<int> step{{1, 1}, {1, 0}}, power = step;
  for (int i = 0; i < 3; i++) power = power * power + step;
  std::cout << power << "\n" << productOf(step, step, step, Matrix<int>{{1}, {0}}) << "\n";
  Matrix<double> mixing = {{75_percent, 25_percent}, {50_percent, 50_percent}};
  if (auto twice = mixing * mixing; twice(0, 0) < 1) std::cout << twice + twice << "\n";
  std::cout << Matrix<int>::copies << " and " << Matrix<double>::copies << " copies" << std::endl;
}
