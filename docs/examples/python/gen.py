import random

n: int = random.randint(1, 20)
print(n)
for _ in range(n):
    left: int = random.randint(0, 99)
    print(left, random.randint(left + 1, 100))
