// The members of Unity that the components use, as its scripting reference declares them.
#nullable disable
#pragma warning disable CS0626, CS0660, CS0661, CS0824, CA1051, CA1707, CA1716, CA1720
using System;

namespace UnityEngine
{
    public enum PrimitiveType { Capsule, Cube }

    public struct Color { }

    public static class ColorUtility
    {
        public static extern bool TryParseHtmlString(string htmlString, out Color color);
    }

    public class Material : Object
    {
        public extern Color color { get; set; }
    }

    public class Renderer : Component
    {
        public extern Material material { get; set; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public extern Vector3(float x, float y, float z);
        public static extern Vector3 zero { get; }
        public static extern Vector3 operator +(Vector3 a, Vector3 b);
        public static extern Vector3 operator -(Vector3 a, Vector3 b);
        public static extern bool operator ==(Vector3 lhs, Vector3 rhs);
        public static extern bool operator !=(Vector3 lhs, Vector3 rhs);
    }

    public struct Quaternion
    {
        public static extern Quaternion Euler(float x, float y, float z);
        public static extern Quaternion LookRotation(Vector3 forward);
    }

    public class Object
    {
        public extern string name { get; set; }
        public static extern void Destroy(Object obj);
        public static extern T FindAnyObjectByType<T>() where T : Object;
        public static extern T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object;
    }

    public sealed class GameObject : Object
    {
        public extern Transform transform { get; }
        public static extern GameObject CreatePrimitive(PrimitiveType type);
        public extern T AddComponent<T>() where T : Component;
        public extern bool TryGetComponent<T>(out T component);
    }

    public class Component : Object
    {
        public extern GameObject gameObject { get; }
        public extern Transform transform { get; }
        public extern bool TryGetComponent<T>(out T component);
    }

    public class Transform : Component
    {
        public extern Vector3 eulerAngles { get; set; }
        public extern Vector3 localPosition { get; set; }
        public extern Vector3 localScale { get; set; }
        public extern Vector3 position { get; set; }
        public extern Quaternion rotation { get; set; }
        public extern void SetParent(Transform parent, bool worldPositionStays);
        public extern void SetPositionAndRotation(Vector3 position, Quaternion rotation);
    }

    public class Behaviour : Component
    {
        public extern bool enabled { get; set; }
    }

    public class MonoBehaviour : Behaviour { }

    public class TextAsset : Object
    {
        public extern string text { get; }
    }

    public sealed class Terrain : Behaviour
    {
        public extern TerrainData terrainData { get; set; }
        public extern Vector3 GetPosition();
    }

    public sealed class TerrainData : Object
    {
        public extern int heightmapResolution { get; set; }
        public extern Vector3 size { get; set; }
        public extern float[,] GetHeights(int xBase, int yBase, int width, int height);
    }

    public static class Application
    {
        public static extern string streamingAssetsPath { get; }
    }

    public static class Debug
    {
        public static extern void LogWarning(object message, Object context);
    }

    public static class Time
    {
        public static extern float deltaTime { get; }
    }

#pragma warning disable CA1710
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DefaultExecutionOrder : Attribute
    {
        public extern DefaultExecutionOrder(int order);
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public extern TooltipAttribute(string tooltip);
    }
}

namespace UnityEngine.AI
{
    public sealed class NavMeshAgent : Behaviour
    {
        public extern bool isOnNavMesh { get; }
        public extern float speed { get; set; }
        public extern bool SetDestination(Vector3 target);
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        public extern void Invoke();
    }
}
