// What programs use of <type_traits>, beyond what library/standard.cu gives every kernel.

namespace std {

typedef decltype(nullptr) nullptr_t;

template <typename T> T&& declval();
template <typename... T> using void_t = void;

template <typename T> struct is_const : false_type {};
template <typename T> struct is_const<const T> : true_type {};
template <typename T> constexpr bool is_const_v = is_const<T>::value;

template <typename T> struct is_void : is_same<remove_cv_t<T>, void> {};
template <typename T> constexpr bool is_void_v = is_void<T>::value;

template <typename T> struct is_reference : bool_constant<!is_same_v<T, remove_reference_t<T>>> {};
template <typename T> constexpr bool is_reference_v = is_reference<T>::value;

template <typename T> struct add_const { typedef const T type; };
template <typename T> struct add_pointer { typedef remove_reference_t<T>* type; };

template <typename T> struct remove_extent { typedef T type; };
template <typename T> struct remove_extent<T[]> { typedef T type; };
template <typename T, size_t N> struct remove_extent<T[N]> { typedef T type; };
template <typename T> using remove_extent_t = typename remove_extent<T>::type;

template <typename T> struct is_array : bool_constant<!is_same_v<T, remove_extent_t<T>>> {};
template <typename T> constexpr bool is_array_v = is_array<T>::value;

template <typename A, typename B> struct common_type {
  typedef decay_t<decltype(true ? declval<A>() : declval<B>())> type;
};
template <typename A, typename B> using common_type_t = typename common_type<A, B>::type;

template <typename To> struct __accepts {
  static true_type test(To);
};
template <typename From, typename To, typename = void> struct is_convertible : false_type {};
template <typename From, typename To>
struct is_convertible<From, To, void_t<decltype(__accepts<To>::test(declval<From>()))>> : true_type {};
template <typename From, typename To> constexpr bool is_convertible_v = is_convertible<From, To>::value;

template <typename Base, typename T> struct is_base_of : is_convertible<T*, const Base*> {};
template <typename Base, typename T> constexpr bool is_base_of_v = is_base_of<Base, T>::value;

template <typename F, typename... Args> struct invoke_result {
  typedef decltype(declval<F>()(declval<Args>()...)) type;
};
template <typename F, typename... Args> using invoke_result_t = typename invoke_result<F, Args...>::type;

}  // namespace std
